// What a tool's `scopes` means.
import type * as z from 'zod/v4';
import { isObject, isTextList } from './json.js';
import { checked } from './options.js';

/** One entry of `scopes`: a scope, or alternatives of which one is enough. */
export type ScopeChoice = string | { readonly anyOf: readonly string[] };

export function alternativesOf(choice: ScopeChoice): readonly string[] {
  return typeof choice === 'string' ? [choice] : choice.anyOf;
}

export function meetsChoice(held: readonly string[] | undefined, choice: ScopeChoice): boolean {
  return alternativesOf(choice).some((scope) => held?.includes(scope));
}

export function scopeChoices(): z.ZodCustom<readonly ScopeChoice[], readonly ScopeChoice[]> {
  const isChoice = (entry: unknown): boolean =>
    typeof entry === 'string' ||
    (isObject(entry) && Object.keys(entry).length === 1 && isTextList(entry.anyOf) && entry.anyOf.length > 0);
  return checked(
    "a list of scopes, with alternatives as { anyOf: ['a', 'b'] }",
    (value) => Array.isArray(value) && value.every(isChoice),
  );
}
