// Validation, worded for a model that will read the answer and try again.
import * as z from 'zod';
import { findLostDigits } from './lost-digits.js';

/** Zod recurses, so arguments nested a few thousand deep would overflow the stack. */
const MAX_ARGUMENT_DEPTH = 128;

/** A model's longest answer holds about this many. A user's own Zod schema may keep a kilobyte for each wrong one. */
const MAX_ARGUMENT_VALUES = 50_000;

const MAX_CHOICES_SHOWN = 60;

export interface Problem {
  path: PropertyKey[];
  message: string;
}

export function checkArguments(schema: z.ZodType, value: unknown, maxValues = MAX_ARGUMENT_VALUES): Problem[] {
  const excess = checkArgumentSize(value, maxValues);
  if (excess.length > 0) return excess;
  const problems = checkResult(schema, value);
  const lost = findLostDigits(schema, value);
  if (lost.length === 0) return problems;
  // What Zod says of such a number would lead the model elsewhere.
  const places = new Set(lost.map(({ path }) => path.join('.')));
  return [...lost, ...problems.filter(({ path }) => !places.has(path.join('.')))];
}

export function checkArgumentSize(args: unknown, maxValues = MAX_ARGUMENT_VALUES): Problem[] {
  let count = 0;
  function excessIn(value: unknown, depth: number): string | undefined {
    if (typeof value !== 'object' || value === null) return undefined;
    if (depth === MAX_ARGUMENT_DEPTH) return `nest deeper than the limit of ${MAX_ARGUMENT_DEPTH} levels`;
    for (const inner of Array.isArray(value) ? value : Object.values(value)) {
      const excess =
        ++count > maxValues ? `hold more than the limit of ${maxValues} values` : excessIn(inner, depth + 1);
      if (excess) return excess;
    }
    return undefined;
  }
  const excess = excessIn(args, 0);
  return excess ? [{ path: [], message: `the arguments ${excess}` }] : [];
}

export function checkResult(schema: z.ZodType, value: unknown): Problem[] {
  const issues = schema.safeParse(value, { error: wording }).error?.issues ?? [];
  return issues.map(({ path, message }) => ({ path, message }));
}

/** Never quotes a value: it may be private, or huge. */
function wording(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return mismatch(issue.expected === 'int' ? 'integer' : issue.expected, issue.input);
    case 'invalid_value':
      return `${issue.input === undefined ? 'required, ' : ''}expected one of ${choices(issue.values)}`;
    case 'unrecognized_keys': {
      const valid = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      const advice = valid.length > 0 ? `valid keys are ${choices(valid)}` : 'it takes no keys';
      return `unknown key ${choices(issue.keys.map((key) => key.slice(0, 100)))}; ${advice}`;
    }
    case 'invalid_union': {
      const firstIssues = issue.errors.map(([first]) => first);
      const types = firstIssues.flatMap((it) =>
        it?.code === 'invalid_type' && it.path.length === 0 ? it.expected : [],
      );
      return types.length > 0 && types.length === firstIssues.length
        ? mismatch(unionOf(types), issue.input)
        : undefined;
    }
    default:
      return undefined;
  }
}

/** Whether null is valid is for GraphQL's `!` to say, though `z.json()` lists it. */
function unionOf(types: string[]): string {
  return types.flatMap((type) => (type === 'null' ? [] : type === 'record' ? 'object' : type)).join(' or ');
}

function mismatch(expected: string, input: unknown): string {
  if (input === undefined) return `required, expected ${expected}`;
  const received = input === null ? 'null' : Array.isArray(input) ? 'array' : typeof input;
  return `expected ${expected}, received ${received}`;
}

function choices(values: readonly unknown[]): string {
  const shown = values.slice(0, MAX_CHOICES_SHOWN).map((value) => JSON.stringify(value));
  const rest = values.length - shown.length;
  return shown.join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}
