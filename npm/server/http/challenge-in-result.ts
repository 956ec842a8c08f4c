// Under `auth.challengeInResult`, a tool call gets its challenge in an error result.
import { replyWith } from './fast-path.js';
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
  const _meta = { 'mcp/www_authenticate': [header + error] };
  const result = { content: [{ type: 'text', text }], isError: true, _meta };
  return replyWith(post, result);
}
