// Answers what the fast path does not. It is loaded with the SDK, for the first request that needs it.
import { createMcpHandler } from '@modelcontextprotocol/server';
import { log } from '../../support/index.js';
import type { Guard } from '../auth/index.js';
import type { HandlerSettings } from '../options.js';
import { createMcpServerFactory } from '../sdk/index.js';
import type { ToolSource } from '../tools/index.js';
import type { ResolvedPost } from './inbound.js';
import { type Legacy, withSessionId } from './legacy/index.js';
import { noAnswer } from './responses.js';

export interface SdkPath {
  answerPost(post: ResolvedPost): Promise<Response>;
  /** For any other method. */
  fetch(request: Request): Promise<Response>;
  close(): Promise<void>;
}

export function createSdkPath(
  tools: ToolSource,
  settings: HandlerSettings,
  legacy: Legacy,
  guard: Guard | undefined,
): SdkPath {
  const createMcpServer = createMcpServerFactory(tools, settings);
  const posts = new WeakMap<Request, ResolvedPost>();
  const mcp = createMcpHandler(
    ({ requestInfo, era }) => {
      const post = requestInfo && posts.get(requestInfo);
      if (!post) throw new Error('The MCP SDK asked for a server for a request that was not authenticated.');
      if (era !== 'legacy') return createMcpServer(post);
      const mcpServer = createMcpServer({ ...post, ask: legacy.askerOf(post) });
      // Its event stream outlasts `answerPost`. Closing the server aborts its handler.
      mcpServer.server.onclose = legacy.onCancel(post, () => void mcpServer.close());
      return mcpServer;
    },
    { onerror: (error) => log(error.message) },
  );
  tools.onChange?.(() => mcp.notify.toolsChanged());

  async function answerPost(post: ResolvedPost): Promise<Response> {
    const { request, caller, body, signal } = post;
    if (signal.aborted && post.message) return noAnswer();
    posts.set(request, post);
    const response = await mcp.fetch(request, { parsedBody: body, authInfo: guard?.authInfo(request, caller) });
    return withSessionId(guard?.completeChallenge(caller, response) ?? response, post);
  }

  return { answerPost, fetch: mcp.fetch, close: mcp.close };
}
