// MCP asks a client to accept both JSON and event streams. Many accept one, or anything, and get what they can read.
import { isObject } from '../../support/index.js';
import { isJsonContentType, type Reply, toResponse } from './responses.js';

/** `'wildcard'` is by a range such as `text/*`. */
type Acceptance = 'named' | 'wildcard' | false;

export interface Accepted {
  json: Acceptance;
  stream: Acceptance;
}

const EVENT_STREAM = 'text/event-stream';

export function readAccept(header: string | null): Accepted {
  const ranges = (header || '*/*').toLowerCase().replaceAll(/\s/g, '').split(',');
  /** The most specific range decides. */
  function acceptance(type: string, family: string): Acceptance {
    for (const name of [type, family, '*/*']) {
      const range = ranges.find((given) => given === name || given.startsWith(`${name};`));
      if (range) return !/;q=0(\.0*)?(;|$)/.test(range) && (name === type ? 'named' : 'wildcard');
    }
    return false;
  }
  return { json: acceptance('application/json', 'application/*'), stream: acceptance(EVENT_STREAM, 'text/*') };
}

/** For a client that takes no JSON. A refusal stays as it is, since its status says enough. */
export async function asEventStream(reply: Reply): Promise<Response> {
  const response = toResponse(reply);
  if (response.status !== 200 || !isJsonContentType(response.headers.get('content-type'))) return response;
  return withBody(response, `event: message\ndata: ${await response.text()}\n\n`, EVENT_STREAM);
}

/** Waits for the end of an event stream, and keeps its responses. Notifications, such as progress, are dropped. */
export async function asJson(response: Response, isBatch: boolean): Promise<Response> {
  if (!response.headers.get('content-type')?.startsWith(EVENT_STREAM)) return response;
  const answers = (await response.text())
    .split('\n')
    .flatMap((line): unknown => (line.startsWith('data: {') ? JSON.parse(line.slice('data: '.length)) : []))
    .filter((message) => isObject(message) && !('method' in message));
  // The request was cancelled.
  if (answers.length === 0) return new Response(null, { status: 202 });
  return withBody(response, JSON.stringify(isBatch ? answers : answers[0]), 'application/json');
}

function withBody({ headers }: Response, body: string, type: string): Response {
  const response = new Response(body, { headers });
  response.headers.set('content-type', type);
  response.headers.delete('content-length');
  return response;
}
