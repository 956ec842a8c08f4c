// The refusals on which a client gets another token. They must be HTTP statuses, which a tool's handler cannot give.
import { refusalOf } from '../../runtime/call/index.js';
import type { Guard } from '../auth/index.js';
import { callTool, recordRefusal } from '../tools/index.js';
import type { ResolvedPost } from './inbound.js';

/**
 * Gives the 403 or 401 that answers a POST, if any. Every POST must pass this, since it enforces `requiredScopes` and
 * restricts anonymous callers. A call in a batch gets no challenge of its own, and `runTool` refuses it.
 */
export async function stepUp(guard: Guard, post: ResolvedPost): Promise<Response | undefined> {
  const { request, caller, call } = post;
  if (caller.isAnonymous) return (await import('./anonymous.js')).refuseAnonymous(guard, post);

  const { groups } = post.tools;
  const row = call?.kind === 'tool' ? call.row : undefined;
  const refusal = row && refusalOf(row.api, row.tool.access, caller);
  if (call?.kind === 'tool' && refusal === 'scope') {
    // It gets no further than `authorize`, and leaves its record.
    await callTool(call, { caller });
    return guard.authorize(request, caller, call.row.tool.access.scopes);
  }
  const challenge = guard.authorize(request, caller, []);
  if (challenge) return challenge;

  if (groups.some(({ upstream }) => upstream?.takeRefusal(caller))) {
    return guard.signInAgain(request, 'The token no longer gives access to the API. Sign in again');
  }
  if (!row || refusal) return undefined;
  const error = await groups.find(({ api }) => api === row.api)?.upstream?.exchangeAhead?.(caller);
  if (!error) return undefined;
  await recordRefusal(row, { caller }, error);
  return guard.signInAgain(request, error.message);
}
