import { isJsonContentType, PARSE_ERROR, readRequestBody } from '@modelcontextprotocol/server';
import { errorResponse } from './responses.js';

/** The parsed body of a POST, or the response that refuses it. */
export async function readJsonBody(request: Request, maxBytes: number): Promise<{ json: unknown } | Response> {
  if (!isJsonContentType(request.headers.get('content-type'))) {
    return errorResponse(415, 'Content-Type must be application/json.');
  }
  try {
    const body = await readRequestBody(request, maxBytes);
    if (body.tooLarge) return errorResponse(413, `The request body is over the limit of ${maxBytes} bytes.`);
    return { json: JSON.parse(body.text) };
  } catch {
    return errorResponse(400, 'The request body is not valid JSON.', PARSE_ERROR);
  }
}
