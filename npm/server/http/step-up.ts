// The refusals on which a client gets another token. They must be HTTP statuses, which a tool's handler cannot give,
// so the body is read here.
import { isJSONRPCRequest, type McpServer } from '@modelcontextprotocol/server';
import type { Caller, Variables } from '../../runtime/index.js';
import { isObject, type ScopeChoice } from '../../support/index.js';
import type { Guard, RequestHead } from '../auth/index.js';
import { scopesToRead } from '../registry/index.js';
import type { Toolbox } from '../tools/index.js';

interface UncheckedMessage {
  method?: unknown;
  params?: { name?: unknown; arguments?: unknown } | null;
}

/** Older clients may send a batch. A call past these is still refused, though with no challenge. */
const MAX_CALLS_READ = 100;

/** Gives the 403 or 401 that answers an authenticated POST, if any. */
type ChallengeFor = (request: RequestHead, caller: Caller, body: unknown) => Promise<Response | undefined>;

/** Every POST must pass this, since it enforces `requiredScopes`. */
export function createStepUp(
  guard: Guard,
  toolbox: Toolbox,
  createMcpServer: (caller: Caller) => McpServer,
): ChallengeFor {
  return async (request, caller, body) => {
    const calls = toolCallsIn(body);
    const needed: ScopeChoice[] = [];
    for (const { name, args } of calls) needed.push(...((await toolbox.refuseOutOfScope(name, args, caller)) ?? []));
    const refusal = guard.authorize(request, caller, needed);
    if (refusal) {
      if (!isJSONRPCRequest(body) || !['resources/read', 'prompts/get'].includes(body.method)) return refusal;
      // The SDK would challenge only the next request, and a client steps up once.
      const scopes = await scopesToRead(createMcpServer(caller), body, guard.authInfo(request, caller));
      return guard.authorize(request, caller, scopes);
    }

    if (toolbox.groups.some(({ upstream }) => upstream?.takeRefusal?.(caller))) {
      return guard.signInAgain(request, caller, 'The token no longer gives access to the API. Sign in again');
    }
    for (const { name, args } of calls) {
      const error = await toolbox.refuseSpentToken(name, args, caller);
      if (error) return guard.signInAgain(request, caller, error.message);
    }
    return undefined;
  };
}

function toolCallsIn(body: unknown): { name: string; args: Variables }[] {
  const messages = (Array.isArray(body) ? body.slice(0, MAX_CALLS_READ) : [body]) as (UncheckedMessage | null)[];
  return messages.flatMap((message) => {
    const name = message?.method === 'tools/call' ? message.params?.name : undefined;
    const args = message?.params?.arguments;
    return typeof name === 'string' ? { name, args: isObject(args) ? args : {} } : [];
  });
}
