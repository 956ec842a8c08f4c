import type { GraphQLResolveInfo } from 'graphql';
import { createGraphQLError } from 'graphql-yoga';
import { type Bindings, matches } from './cond/evaluate.js';
import { CondError, parse } from './cond/parse.js';

export interface SearchArguments {
  cond?: string | null;
  limit?: number | null;
  offset?: number | null;
}

/** Resolves an `_EC_` collection: one page of the rows that match, and how many match in all. */
export function search<Row extends object>(
  rows: Row[],
  { cond, limit, offset }: SearchArguments,
  info: GraphQLResolveInfo,
): { elems: Row[]; count: number } {
  if ((limit ?? 0) < 0 || (offset ?? 0) < 0) throw createGraphQLError('limit and offset must not be negative');
  const found = cond == null ? rows : filter(rows, cond, strExprBindings(info));
  return { elems: found.slice(offset ?? 0).slice(0, limit ?? undefined), count: found.length };
}

function filter<Row extends object>(rows: Row[], cond: string, bindings: Bindings): Row[] {
  try {
    const condition = parse(cond);
    return rows.filter((row) => matches(condition, row, bindings));
  } catch (error) {
    if (!(error instanceof CondError)) throw error;
    // Yoga hides the message of any other kind of error.
    throw createGraphQLError(`Invalid cond: ${error.message}`, { extensions: { code: 'INVALID_COND' } });
  }
}

/** The variables that the field's `@strExpr` directives name. */
function strExprBindings({ fieldNodes, variableValues }: GraphQLResolveInfo): Bindings {
  const names = fieldNodes
    .flatMap((field) => field.directives ?? [])
    .filter((directive) => directive.name.value === 'strExpr')
    .flatMap((directive) => directive.arguments ?? [])
    .flatMap(({ value }) => (value.kind === 'Variable' ? [value.name.value] : []));
  return new Map(names.map((name) => [name, variableValues[name] ?? null]));
}
