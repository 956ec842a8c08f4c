import type { Caller } from '../../runtime/index.js';
import { isObject } from '../../runtime/support/index.js';
import type { Toolbox } from '../tools/index.js';

interface UncheckedMessage {
  method?: unknown;
  params?: { name?: unknown; arguments?: unknown } | null;
}

/**
 * The scopes of the first tool in the body that the token does not cover. The refusal must be an HTTP 403, which a
 * tool's handler cannot give, so the body is read here. Older clients may send a batch.
 */
export async function scopesToAskFor(
  body: unknown,
  caller: Caller,
  toolbox: Toolbox,
): Promise<readonly string[] | undefined> {
  const messages = (Array.isArray(body) ? body : [body]) as (UncheckedMessage | null)[];
  for (const message of messages) {
    const name = message?.method === 'tools/call' ? message.params?.name : undefined;
    const args = message?.params?.arguments;
    const scopes =
      typeof name === 'string' ? await toolbox.refuseOutOfScope(name, isObject(args) ? args : {}, caller) : undefined;
    if (scopes) return scopes;
  }
  return undefined;
}
