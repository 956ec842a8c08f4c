import { isJsonContentType, PARSE_ERROR } from '@modelcontextprotocol/server';
import { decodeUtf8 } from '../../runtime/support/index.js';
import { errorResponse } from './responses.js';

/** The parsed body of a POST, or the response that refuses it. */
export async function readJsonBody(request: Request, maxBytes: number): Promise<{ json: unknown } | Response> {
  if (!isJsonContentType(request.headers.get('content-type'))) {
    return errorResponse(415, 'Content-Type must be application/json.');
  }
  try {
    const chunks = await readChunks(request, maxBytes);
    if (!chunks) return errorResponse(413, `The request body is over the limit of ${maxBytes} bytes.`);
    const text = decodeUtf8(chunks);
    if (text === undefined) return errorResponse(400, 'The request body is not UTF-8.', PARSE_ERROR);
    return { json: JSON.parse(text) };
  } catch {
    return errorResponse(400, 'The request body is not valid JSON.', PARSE_ERROR);
  }
}

/** Past the limit it stops, but does not cancel: that would close the connection before the refusal is sent. */
async function readChunks({ headers, body }: Request, maxBytes: number): Promise<Uint8Array[] | undefined> {
  if (Number(headers.get('content-length')) > maxBytes) return undefined;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body?.values({ preventCancel: true }) ?? []) {
    size += chunk.byteLength;
    if (size > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return chunks;
}
