// Who may call what. Tools and operations pass the same rules.

import { alternativesOf, meetsChoice } from '../../support/index.js';
import { OperationError } from '../errors/index.js';
import type { Caller } from '../operation/index.js';
import type { Api } from './api.js';
import type { Access } from './tool.js';

type Refusal = keyof typeof REFUSALS;

/** The kind of error that a call would get, if any. A server asks this of every tool for each list. */
export function refusalOf(api: Api, { type, toolName, scopes }: Access, caller: Caller): Refusal | undefined {
  if (type === 'subscription') return 'unsupported';
  if (type === 'mutation' && !api.allowsMutation(toolName)) return 'denied';
  return scopes.every((choice) => meetsChoice(scopesOf(caller), choice)) ? undefined : 'scope';
}

/** Throws the refusal. `name` is what the caller called. */
export function authorize(api: Api, access: Access, caller: Caller, name = access.toolName): void {
  const kind = refusalOf(api, access, caller);
  if (kind) throw new OperationError(kind, REFUSALS[kind](name, access, scopesOf(caller)));
}

const REFUSALS = {
  unsupported: (name: string) =>
    `${name} is a subscription, and only queries and mutations can be called. Use a subscription client for it.`,
  denied: (_name: string, { toolName }: Access) =>
    `${toolName} is a mutation that this server does not allow, so nothing was changed. The server's owner can ` +
    `allow it with createRuntime({ mutations: ['${toolName}'] }), or allow every mutation with mutations: 'allow'. ` +
    `On the command line, that is --allow-mutation ${toolName}.`,
  scope(name: string, { scopes }: Access, held: Caller['scopes']) {
    const lacking = scopes.filter((choice) => !meetsChoice(held, choice));
    const names = lacking.map((choice) => alternativesOf(choice).join(' or ')).join(', ');
    const why = held ? "which the caller's token lacks" : "and the caller's scopes are unknown";
    const what = `${name} needs the scope${lacking.length > 1 ? 's' : ''} ${names}, ${why}.`;
    return `${what} Nothing was sent. The user must sign in with that access.`;
  },
};

/** On a string, `includes` would take "read" for a part of "read-nothing". */
export function scopesOf({ scopes }: Caller): readonly string[] | undefined {
  return Array.isArray(scopes) ? scopes : undefined;
}
