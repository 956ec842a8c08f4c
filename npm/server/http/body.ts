// Reads a request's body. A call keeps its arguments until it ends, so the large bodies in hand share a budget.
import { type Caller, callerKey } from '../../runtime/operation/index.js';
import { decodeUtf8 } from '../../support/index.js';
import type { Inbound } from './inbound.js';
import { errorResponse, isJsonContentType, PARSE_ERROR, type Reply } from './responses.js';

const BUDGET_BYTES = 24 * 1024 * 1024;

/** A request of ordinary size is never refused for the others' sake. */
const FREE_BYTES = 16 * 1024;

/** Gives what `answer` does for the parsed body of a POST, or the response that refuses it. */
export type WithBody = (
  inbound: Inbound,
  signedIn: Caller | undefined,
  answer: (json: unknown) => Promise<Reply>,
) => Promise<Reply>;

interface Share {
  owner: string | undefined;
  bytes: number;
}

export function createBodyReader(maxBytes: number): WithBody {
  const budget = Math.max(BUDGET_BYTES, maxBytes);
  const shares = new Set<Share>();

  /** Past its first large request, a caller holds no more than it leaves free, so that it locks no other out. */
  function fits({ owner, bytes }: Share): boolean {
    let [free, own] = [budget - bytes, 0];
    for (const other of shares) {
      free -= other.bytes;
      if (owner !== undefined && other.owner === owner) own += other.bytes;
    }
    return free >= (own > 0 ? own + bytes : 0);
  }

  return async (inbound, signedIn, answer) => {
    let share: Share | undefined;
    const release = (): void => void (share && shares.delete(share));
    // By what has arrived, since anyone can announce a length.
    function hold(bytes: number): boolean {
      if (bytes <= FREE_BYTES) return true;
      release();
      share = { owner: signedIn && callerKey(signedIn), bytes };
      if (!fits(share)) return false;
      shares.add(share);
      return true;
    }

    try {
      const body = await readJson(inbound, maxBytes, hold);
      const reply = body instanceof Response ? body : await answer(body.json);
      if (share && reply instanceof Response && reply.body) return untilEnd(reply, reply.body, release);
      release();
      return reply;
    } catch (error) {
      release();
      throw error;
    }
  };
}

/** The SDK starts its event stream while the call still runs. The copy takes all of it, whether or not anyone reads. */
function untilEnd(response: Response, body: ReadableStream, onEnd: () => void): Response {
  const { readable, writable } = new TransformStream({}, {}, { highWaterMark: Number.POSITIVE_INFINITY });
  body.pipeTo(writable).then(onEnd, onEnd);
  return new Response(readable, response);
}

async function readJson(
  { request: { headers }, readBody }: Inbound,
  maxBytes: number,
  hold: (size: number) => boolean,
): Promise<{ json: unknown } | Response> {
  if (!isJsonContentType(headers.get('content-type'))) {
    return errorResponse(415, 'Content-Type must be application/json.');
  }
  if (Number(headers.get('content-length')) > maxBytes) return tooLarge(maxBytes);

  const chunks: Uint8Array[] = [];
  let size = 0;
  let refusal: Response | undefined;
  try {
    await readBody((chunk) => {
      chunks.push(chunk);
      size += chunk.byteLength;
      if (size > maxBytes) refusal = tooLarge(maxBytes);
      else if (!hold(size)) refusal = busy();
      return !refusal;
    });
    if (refusal) return refusal;
    const text = decodeUtf8(chunks);
    if (text === undefined) return errorResponse(400, 'The request body is not UTF-8.', PARSE_ERROR);
    return { json: JSON.parse(text) };
  } catch {
    return errorResponse(400, 'The request body is not valid JSON.', PARSE_ERROR);
  } finally {
    // The platform may keep the callback, and so this list, for as long as the request.
    chunks.length = 0;
  }
}

function tooLarge(maxBytes: number): Response {
  return errorResponse(413, `The request body is over the limit of ${maxBytes} bytes.`);
}

function busy(): Response {
  const response = errorResponse(503, 'The server has too many large requests. Nothing was sent. Try again in 2 s.');
  response.headers.set('retry-after', '2');
  return response;
}
