// A 2025-11-25 client cancels in a request of its own, which names the call by an id that every client counts from 0.
// A session id tells the clients apart. Nothing is stored under it between calls, so any process takes any id.
import {
  isInitializeRequest,
  isJSONRPCNotification,
  isJSONRPCRequest,
  type JSONRPCRequest,
  type McpServer,
} from '@modelcontextprotocol/server';
import { type Caller, callerKey } from '../../runtime/operation/index.js';
import { Bag, isObject } from '../../support/index.js';
import { takesForms } from '../tools/index.js';

const SESSION_HEADER = 'mcp-session-id';
/** Ends the id of a client that can ask its person. One that adds it falsely gets a question that it cannot answer. */
const TAKES_FORMS = '.forms';

/** One POST to the MCP route. */
export interface Incoming {
  message: unknown;
  caller: Caller;
  /** Set if it was cancelled before anything began to answer it. */
  isCancelled?: boolean;
}

/** What a request that was cancelled gets. */
export function noAnswer(): Response {
  return new Response('', { headers: { 'content-type': 'text/event-stream' } });
}

export function withSessionId(response: Response, { message }: Incoming): Response {
  if (response.ok && isInitializeRequest(message)) {
    const ending = takesForms(message.params.capabilities) ? TAKES_FORMS : '';
    response.headers.set(SESSION_HEADER, crypto.randomUUID() + ending);
  }
  return response;
}

export function sessionOf({ headers }: Caller): string | undefined {
  return headers?.get(SESSION_HEADER) ?? undefined;
}

export function sessionTakesForms(caller: Caller): boolean {
  return sessionOf(caller)?.endsWith(TAKES_FORMS) ?? false;
}

export interface Cancellations {
  /** Has a cancellation of this request call `cancel`, until the function returned is called. */
  track(incoming: Incoming, cancel: () => void): (() => void) | undefined;
  /** Notes a cancellation that comes while the request waits for something else, such as a token exchange. */
  during<T>(incoming: Incoming, wait: Promise<T>): Promise<T>;
  /** For each message that the SDK answers. Closing its server aborts its handler. */
  apply(incoming: Incoming, mcpServer: McpServer): void;
}

export function createCancellations(): Cancellations {
  const running = new Bag<Incoming & { cancel(): void }>();

  function keyOf(caller: Caller, requestId: unknown): string {
    return JSON.stringify([caller.headers?.get(SESSION_HEADER), callerKey(caller), requestId]);
  }

  const track: Cancellations['track'] = ({ message, caller }, cancel) =>
    caller.headers?.get(SESSION_HEADER) ? running.add({ message, caller, cancel }) : undefined;

  function during<T>(incoming: Incoming, wait: Promise<T>): Promise<T> {
    const note = (): void => {
      incoming.isCancelled = true;
    };
    return isObject(incoming.message) ? wait.finally(track(incoming, note)) : wait;
  }

  function apply(incoming: Incoming, mcpServer: McpServer): void {
    const { message, caller } = incoming;
    if (isJSONRPCRequest(message)) {
      const forget = track(incoming, () => void mcpServer.close());
      if (forget) mcpServer.server.onclose = forget;
    } else if (isJSONRPCNotification(message) && message.method === 'notifications/cancelled') {
      const key = keyOf(caller, message.params?.requestId);
      running
        .items()
        .find((call) => keyOf(call.caller, (call.message as JSONRPCRequest).id) === key)
        ?.cancel();
    }
  }

  return { track, during, apply };
}
