// The local caller, as `--scope` and `--claim` state it.
import type { ServeOptions } from '../../server/index.js';
import { parseJson } from '../../support/index.js';
import type { DevFlags } from './index.js';

export function localCallerOf({ scope, claim }: DevFlags): ServeOptions['localCaller'] {
  if (!scope && !claim) return undefined;
  // OAuth writes a list of scopes with spaces between them.
  const scopes = scope?.flatMap((text) => text.match(/\S+/g) ?? []);
  return { scopes, claims: claim && Object.fromEntries(claim.map(readClaim)) };
}

function readClaim(text: string): [name: string, value: unknown] {
  const [, name, given] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!name || !given) throw new Error('--claim takes NAME=VALUE, such as email=ann@example.com.');
  const value = parseJson(given) ?? given;
  // A number that would lose a digit is an identifier.
  const isInexact = typeof value === 'number' && (String(value) !== given || Math.abs(value) > Number.MAX_SAFE_INTEGER);
  return [name, isInexact ? given : value];
}
