// Checks by a Zod schema that a person wrote, in the words of the other checks.
import * as z from 'zod/v4';
import { valueAt } from '../../support/index.js';
import { mismatch, notAChoice, unknownKeys } from './problems.js';
import { fromText, isQuotedNull } from './respell.js';
import { createMeasure } from './size.js';
import type { Problem, ReadArguments, Variables } from './types.js';

/** The JSON type of each of Zod's that clients send as text. */
const JSON_TYPES: Partial<Record<string, string>> = {
  number: 'number',
  int: 'number',
  boolean: 'boolean',
  array: 'array',
  tuple: 'array',
  object: 'object',
  record: 'object',
};

/** Each round opens one level of text within text. */
const MAX_ROUNDS = 4;

/** It respells only text that the schema has refused for its type, and never changes `args`. */
export function readArgumentsWithZod(schema: z.ZodType, args: Variables): ReadArguments {
  let variables = args;
  for (let round = 0; ; round++) {
    const excess = createMeasure()(variables);
    if (excess) return { variables, problems: [excess] };
    const issues = issuesOf(schema, variables);
    const respelt = round < MAX_ROUNDS ? respell(variables, issues) : variables;
    if (respelt === variables) return { variables, problems: issues.map(asProblem) };
    variables = respelt;
  }
}

function respell(args: Variables, issues: z.core.$ZodIssue[]): Variables {
  const copies = new Set<unknown>();
  function withValue(holder: unknown, [key, ...below]: PropertyKey[], value: unknown): unknown {
    if (key === undefined) return value;
    const copy = copies.has(holder) ? holder : Array.isArray(holder) ? [...holder] : { ...(holder as object) };
    copies.add(copy);
    Reflect.set(copy as object, key, withValue(valueAt(holder, [key]), below, value));
    return copy;
  }
  return issues.reduce((read, issue) => {
    const text = valueAt(args, issue.path);
    if (!refusesText(issue) || issue.path.length === 0 || typeof text !== 'string') return read;
    const value = isQuotedNull(text)
      ? null
      : fromText(text, 'expected' in issue ? JSON_TYPES[issue.expected] : undefined);
    return value === text ? read : (withValue(read, issue.path, value) as Variables);
  }, args);
}

/** Whether it is for the type of a value, and not for a rule that other text could keep. */
function refusesText(issue: z.core.$ZodIssue): boolean {
  if (issue.code !== 'invalid_union') return issue.code === 'invalid_type' || issue.code === 'invalid_value';
  return issue.errors.every((issues) => issues.some(refusesText));
}

export function checkWithZod(schema: z.ZodType, value: unknown): Problem[] {
  return issuesOf(schema, value).map(asProblem);
}

function issuesOf(schema: z.ZodType, value: unknown): z.core.$ZodIssue[] {
  return schema.safeParse(value, { error: wording }).error?.issues ?? [];
}

const asProblem = ({ path, message }: z.core.$ZodIssue): Problem => ({ path, message });

function wording(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return mismatch(issue.expected === 'int' ? 'integer' : issue.expected, issue.input);
    case 'invalid_value':
      return notAChoice(issue.values, issue.input);
    case 'unrecognized_keys':
      return unknownKeys(issue.keys, issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : []);
    case 'invalid_union': {
      const types = issue.errors.flatMap(([first]) =>
        first?.code === 'invalid_type' && first.path.length === 0 ? first.expected : [],
      );
      return types.length > 0 && types.length === issue.errors.length
        ? mismatch(types.join(' or '), issue.input)
        : undefined;
    }
    default:
      return undefined;
  }
}
