import { deniedMutation, missingScopes, unsupportedSubscription } from '../errors/index.js';
import type { Operation } from '../module/types.js';
import { isListOfNames } from '../support/index.js';
import type { Caller } from './caller.js';

/** No mutation, every mutation, or those with these tool names. */
export type MutationPolicy = 'deny' | 'allow' | readonly string[];

/** Who may send what. Annotations play no part in it. */
export interface Policy {
  /** Whether the `mutations` option and the caller's scopes let this operation be sent. */
  allows: (operation: Operation, caller?: Caller) => boolean;
  /** Whether the `mutations` option lets a tool of this name change data. */
  allowsMutation: (toolName: string) => boolean;
  /** Throws the reason why `allows` is false. */
  enforce: (operation: Operation, caller: Caller) => void;
}

export function createPolicy(mutations: MutationPolicy = 'deny'): Policy {
  if (mutations !== 'deny' && mutations !== 'allow' && !isListOfNames(mutations)) {
    throw new TypeError("createRuntime: `mutations` must be 'deny', 'allow' or a list of tool names.");
  }
  const listed = new Set(typeof mutations === 'string' ? [] : mutations);
  const allowsMutation = (toolName: string): boolean => mutations === 'allow' || listed.has(toolName);

  /** The error is left unbuilt, since a server asks about every tool for each list. */
  function refusal(operation: Operation, caller: Caller = {}): (() => Error) | undefined {
    if (operation.type === 'subscription') return () => unsupportedSubscription(operation);
    if (operation.type === 'mutation' && !allowsMutation(operation.toolName))
      return () => deniedMutation(operation.toolName);
    // On a string, `includes` would take "read" for a part of "read-nothing".
    const held = Array.isArray(caller.scopes) ? caller.scopes : undefined;
    if (!operation.scopes.every((scope) => held?.includes(scope)))
      return () => missingScopes(operation.toolName, operation.scopes, held);
    return undefined;
  }

  return {
    allows: (operation, caller) => refusal(operation, caller) === undefined,
    allowsMutation,
    enforce(operation, caller) {
      const refuse = refusal(operation, caller);
      if (refuse) throw refuse();
    },
  };
}
