// Answers what the fast path does not. It is loaded with the SDK, for the first request that needs it.
import { createMcpHandler } from '@modelcontextprotocol/server';
import { log } from '../../support/index.js';
import type { Ask } from '../elicitation.js';
import type { HandlerSettings } from '../options.js';
import { type Connection, createMcpServerFactory } from '../sdk/index.js';
import type { ToolSource } from '../tools/index.js';
import { HANDSHAKES, type ResolvedPost, toRequest } from './inbound.js';
import { withSessionId } from './legacy/index.js';
import { noAnswer } from './responses.js';

export function createSdkPath(
  tools: ToolSource,
  settings: HandlerSettings,
): (post: ResolvedPost, ask: Ask | undefined) => Promise<Response> {
  const createMcpServer = createMcpServerFactory(tools, settings);
  const connections = new WeakMap<Request, Connection>();
  const mcp = createMcpHandler(
    ({ requestInfo, era }) => {
      const connection = requestInfo && connections.get(requestInfo);
      if (!connection) throw new Error('The MCP SDK asked for a server for a request that was not authenticated.');
      return createMcpServer(era === 'legacy' ? connection : { ...connection, ask: undefined });
    },
    { onerror: (error) => log(error.message) },
  );
  tools.onChange?.(() => mcp.notify.toolsChanged());
  settings.content?.onChange((list) => mcp.notify[`${list}Changed`]());

  return async (post, ask) => {
    const { caller, body, call } = post;
    const guard = caller.isAnonymous ? undefined : post.tools.guard;
    if (post.request.signal.aborted && post.message) return noAnswer();
    // The SDK ends the exchange, and aborts its handler, when this request is aborted.
    const request = toRequest(post.request);
    // It refuses a client that does not name both types. Its answer is put in the right one afterwards.
    request.headers.set('accept', 'application/json, text/event-stream');
    connections.set(request, { caller, tools: post.tools, call, ask, hasOnlyTools: getsOnlyTools(post) });
    const response = await mcp.fetch(request, { parsedBody: body, authInfo: guard?.authInfo(request, caller) });
    return withSessionId(guard?.completeChallenge(caller, response) ?? response, post);
  };
}

/** Whether the SDK's server for it must have none of the owner's resources, prompts and skills. */
function getsOnlyTools({ caller, message }: ResolvedPost): boolean {
  // A client does not shake hands again when it has signed in, so it is told now of all the capabilities.
  return caller.isAnonymous === true && !HANDSHAKES.includes(message?.method ?? '');
}
