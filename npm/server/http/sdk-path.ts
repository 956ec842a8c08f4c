// Answers what the fast path does not. It is loaded with the SDK, for the first request that needs it.
import { createMcpHandler } from '@modelcontextprotocol/server';
import { log } from '../../support/index.js';
import type { Guard } from '../auth/index.js';
import type { HandlerSettings } from '../options.js';
import { createMcpServerFactory } from '../sdk/index.js';
import type { ToolSource } from '../tools/index.js';
import { type ResolvedPost, toRequest } from './inbound.js';
import { type Questions, withSessionId } from './legacy/index.js';
import { noAnswer } from './responses.js';

export function createSdkPath(
  tools: ToolSource,
  settings: HandlerSettings,
  questions: Questions,
  guard: Guard | undefined,
): (post: ResolvedPost) => Promise<Response> {
  const createMcpServer = createMcpServerFactory(tools, settings);
  const posts = new WeakMap<Request, ResolvedPost>();
  const mcp = createMcpHandler(
    ({ requestInfo, era }) => {
      const post = requestInfo && posts.get(requestInfo);
      if (!post) throw new Error('The MCP SDK asked for a server for a request that was not authenticated.');
      return createMcpServer({ ...post, ask: era === 'legacy' ? questions.askerOf(post) : undefined });
    },
    { onerror: (error) => log(error.message) },
  );
  tools.onChange?.(() => mcp.notify.toolsChanged());

  return async (post) => {
    const { caller, body } = post;
    if (post.request.signal.aborted && post.message) return noAnswer();
    // The SDK ends the exchange, and aborts its handler, when this request is aborted.
    const request = toRequest(post.request);
    posts.set(request, post);
    const response = await mcp.fetch(request, { parsedBody: body, authInfo: guard?.authInfo(request, caller) });
    return withSessionId(guard?.completeChallenge(caller, response) ?? response, post);
  };
}
