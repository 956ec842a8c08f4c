// Under `auth.challengeInResult`, a tool call gets its challenge in an error result.
import { isObject } from '../../support/index.js';
import { SERVER_KEY, VERSION_KEY } from './fast-path.js';
import type { ResolvedPost } from './inbound.js';
import type { Reply } from './responses.js';

export function asResult(refusal: Response, post: ResolvedPost): Reply {
  const header = refusal.headers.get('www-authenticate');
  if (!header || !post.call) return refusal;
  // RFC 6750 gives no error code to a request that had no token, but ChatGPT is reported to need one.
  const error = post.caller.isAnonymous
    ? ', error="insufficient_scope", error_description="Sign in to use this tool"'
    : '';
  const text = 'The user must sign in with access to this tool, so nothing was done. Call it again when they have.';
  const { message, tools } = post;
  const isModern = isObject(message?.params?._meta) && VERSION_KEY in message.params._meta;
  const _meta = { 'mcp/www_authenticate': [header + error], ...(isModern && { [SERVER_KEY]: tools.serverInfo }) };
  const result = {
    content: [{ type: 'text', text }],
    isError: true,
    ...(isModern && { resultType: 'complete' }),
    _meta,
  };
  return [JSON.stringify({ jsonrpc: '2.0', id: message?.id, result })];
}
