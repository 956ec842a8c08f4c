// Who may call what. Tools and operations pass the same rules.

import { meetsChoice } from '../../support/index.js';
import { deniedMutation, missingScopes, unsupportedSubscription } from '../errors/index.js';
import type { Caller } from '../operation/index.js';
import type { Api } from './api.js';
import type { Access } from './tool.js';

/** The kind of error that a call would get, if any. A server asks this of every tool for each list. */
export function refusalOf(
  api: Api,
  { type, toolName, scopes }: Access,
  caller: Caller,
): 'unsupported' | 'denied' | 'scope' | undefined {
  if (type === 'subscription') return 'unsupported';
  if (type === 'mutation' && !api.allowsMutation(toolName)) return 'denied';
  return scopes.every((choice) => meetsChoice(scopesOf(caller), choice)) ? undefined : 'scope';
}

/** Throws the refusal. `name` is what the caller called. */
export function authorize(api: Api, access: Access, caller: Caller, name = access.toolName): void {
  switch (refusalOf(api, access, caller)) {
    case 'unsupported':
      throw unsupportedSubscription(name);
    case 'denied':
      throw deniedMutation(access.toolName);
    case 'scope':
      throw missingScopes(name, access.scopes, scopesOf(caller));
    case undefined:
  }
}

/** On a string, `includes` would take "read" for a part of "read-nothing". */
function scopesOf({ scopes }: Caller): readonly string[] | undefined {
  return Array.isArray(scopes) ? scopes : undefined;
}
