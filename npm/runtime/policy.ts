import { deniedMutation, unsupportedSubscription } from './failures.js';
import type { Operation } from './module/types.js';

/** No mutation, every mutation, or those with these tool names. */
export type MutationPolicy = 'deny' | 'allow' | readonly string[];

/** Gives a function that throws for an operation that may not be sent. Annotations play no part in it. */
export function createPolicy(mutations: MutationPolicy = 'deny'): (operation: Operation) => void {
  if (mutations !== 'deny' && mutations !== 'allow' && !isListOfNames(mutations)) {
    throw new TypeError("createRuntime: `mutations` must be 'deny', 'allow' or a list of tool names.");
  }
  const listed = new Set(typeof mutations === 'string' ? [] : mutations);

  return (operation) => {
    if (operation.type === 'subscription') throw unsupportedSubscription(operation);
    if (operation.type === 'mutation' && mutations !== 'allow' && !listed.has(operation.toolName)) {
      throw deniedMutation(operation);
    }
  };
}

function isListOfNames(value: unknown): boolean {
  return Array.isArray(value) && value.every((name) => typeof name === 'string');
}
