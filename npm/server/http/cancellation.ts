// A 2025-11-25 client cancels in a request of its own, which names the call by an id that every client counts from 0.
// A session id tells the clients apart. Nothing is stored under it between calls, so any process takes any id.
import {
  isInitializeRequest,
  isJSONRPCNotification,
  isJSONRPCRequest,
  type McpServer,
} from '@modelcontextprotocol/server';
import type { Caller } from '../../runtime/index.js';

const SESSION_HEADER = 'mcp-session-id';

/** One POST to the MCP route. */
export interface Incoming {
  message: unknown;
  caller: Caller;
}

export function withSessionId(response: Response, { message }: Incoming): Response {
  if (response.ok && isInitializeRequest(message)) response.headers.set(SESSION_HEADER, crypto.randomUUID());
  return response;
}

/** Gives a function to call with each message and its server. Closing that server aborts the message's handler. */
export function createCancellations(): (incoming: Incoming, mcpServer: McpServer) => void {
  const running = new Map<string, McpServer>();

  return ({ message, caller }, mcpServer) => {
    const session = caller.headers?.get(SESSION_HEADER);
    if (!session) return;
    const keyOf = (requestId: unknown): string => JSON.stringify([session, caller.claims?.sub, requestId]);

    if (isJSONRPCRequest(message)) {
      const key = keyOf(message.id);
      running.set(key, mcpServer);
      mcpServer.server.onclose = () => running.delete(key);
    } else if (isJSONRPCNotification(message) && message.method === 'notifications/cancelled') {
      void running.get(keyOf(message.params?.requestId))?.close();
    }
  };
}
