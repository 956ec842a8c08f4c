// Reads a request's body. A call keeps its arguments until it ends, and its API is not known yet, so the server has a
// budget of its own.
import { type Caller, ownerKey } from '../../runtime/operation/index.js';
import { createBudget, decodeUtf8, FREE_INPUT_BYTES, type Lease, parsedCost } from '../../support/index.js';
import type { Inbound } from './inbound.js';
import { errorResponse, isJsonContentType, PARSE_ERROR, type Releases } from './responses.js';

/** More than one API's, so that the calls which wait for one leave room for another. */
const BUDGET_BYTES = 64 * 1024 * 1024;

/** The function gives the parsed body of a POST, or the response that refuses it. */
export function createBodyReader(
  maxBytes: number,
): (request: Inbound, caller: Caller, releases: Releases) => Promise<{ json: unknown } | Response> {
  const budget = createBudget({ places: 0, waiting: Number.POSITIVE_INFINITY, bytes: BUDGET_BYTES });
  const tooLarge = (): Response => errorResponse(413, `The request body is over the limit of ${maxBytes} bytes.`);

  return async ({ headers, readBody }, caller, releases) => {
    if (!isJsonContentType(headers.get('content-type'))) {
      return errorResponse(415, 'Content-Type must be application/json.');
    }
    if (Number(headers.get('content-length')) > maxBytes) return tooLarge();

    let lease: Lease | undefined;
    function hold(cost: number): boolean {
      if (cost <= FREE_INPUT_BYTES) return true;
      if (!lease) releases.push(() => lease?.end());
      lease ??= budget(ownerKey(caller), Number.POSITIVE_INFINITY);
      return lease?.keep(cost) === true;
    }

    const chunks: Uint8Array[] = [];
    let size = 0;
    let refusal: Response | undefined;
    try {
      await readBody((chunk) => {
        chunks.push(chunk);
        size += chunk.byteLength;
        if (size > maxBytes) refusal = tooLarge();
        // By what has arrived, since anyone can announce a length.
        else if (!hold(size)) refusal = busy();
        return !refusal;
      });
      if (refusal) return refusal;
      const text = decodeUtf8(chunks);
      if (text === undefined) return errorResponse(400, 'The request body is not UTF-8.', PARSE_ERROR);
      return hold(parsedCost(text)) ? { json: JSON.parse(text) } : busy();
    } catch {
      return errorResponse(400, 'The request body is not valid JSON.', PARSE_ERROR);
    } finally {
      // The platform may keep the callback, and so this list, for as long as the request.
      chunks.length = 0;
    }
  };
}

function busy(): Response {
  const response = errorResponse(503, 'The server has too many large requests. Nothing was sent. Try again in 2 s.');
  response.headers.set('retry-after', '2');
  return response;
}
