// The limits on a free-form query. Each is checked before the work that it bounds.
import { GraphQLError, Lexer, type SelectionSetNode, Source, TokenKind } from 'graphql';
import type { ChosenOperation } from './document.js';

const MAX_QUERY_BYTES = 32_000;
const MAX_VARIABLES_BYTES = 1_000_000;
const MAX_TOKENS = 4000;
/** The parser recurses. */
const MAX_BRACKETS = 32;
/** Validation compares the fields of one name pair by pair. */
const MAX_REPEATS = 100;
export const MAX_DEPTH = 15;
export const MAX_ALIASES = 30;
const MAX_FIELDS = 1000;

const OPENING: readonly TokenKind[] = [TokenKind.BRACE_L, TokenKind.BRACKET_L];
const CLOSING: readonly TokenKind[] = [TokenKind.BRACE_R, TokenKind.BRACKET_R];

type Extent = Record<'depth' | 'aliases' | 'fields', number>;

export function boundText(query: string, variablesJson: string): void {
  bound(Buffer.byteLength(variablesJson), MAX_VARIABLES_BYTES, 'bytes of variables', 'Send less at once.');
  bound(Buffer.byteLength(query), MAX_QUERY_BYTES, 'bytes', 'Put long values in variables.');
  const lexer = new Lexer(new Source(query));
  let tokens = 0;
  let open = 0;
  for (let { kind } = lexer.advance(); kind !== TokenKind.EOF; { kind } = lexer.advance()) {
    if (OPENING.includes(kind)) bound(++open, MAX_BRACKETS, 'nested brackets', 'Put nested values in variables.');
    if (CLOSING.includes(kind)) open--;
    bound(++tokens, MAX_TOKENS, 'tokens', 'Put long values in variables, or split it.');
  }
}

/** Counts a fragment wherever it is spread, but measures it once. The fragments must have no cycle. */
export function boundSelections({ operation, fragments }: ChosenOperation): void {
  const measured = new Map<SelectionSetNode, Extent>();
  const repeats = new Map<string, number>();

  function measure(set: SelectionSetNode | undefined): Extent {
    const total = { depth: 0, aliases: 0, fields: 0 };
    if (!set) return total;
    const known = measured.get(set);
    if (known) return known;
    for (const node of set.selections) {
      const inner = measure((node.kind === 'FragmentSpread' ? fragments.get(node.name.value) : node)?.selectionSet);
      total.depth = Math.max(total.depth, inner.depth + (node.kind === 'Field' ? 1 : 0));
      total.fields += inner.fields;
      total.aliases += inner.aliases;
      if (node.kind !== 'Field') continue;
      total.fields++;
      if (node.alias) total.aliases++;
      const key = (node.alias ?? node.name).value;
      repeats.set(key, (repeats.get(key) ?? 0) + 1);
    }
    measured.set(set, total);
    return total;
  }

  const { depth, aliases, fields } = measure(operation.selectionSet);
  const advice = 'A fragment counts wherever it is spread. Ask for less in one call.';
  bound(depth, MAX_DEPTH, 'levels of fields', advice);
  bound(aliases, MAX_ALIASES, 'aliases', advice);
  bound(fields, MAX_FIELDS, 'fields', advice);
  for (const [key, count] of repeats)
    bound(count, MAX_REPEATS, `fields named ${key}`, 'Use a fragment for what repeats.');
}

function bound(amount: number, most: number, unit: string, advice: string): void {
  if (amount > most) throw new GraphQLError(`The request has more than the limit of ${most} ${unit}. ${advice}`);
}
