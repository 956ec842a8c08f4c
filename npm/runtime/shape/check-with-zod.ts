// Checks by a Zod schema that a person wrote, in the words of the other checks.
import * as z from 'zod';
import { mismatch, notAChoice, unknownKeys } from './problems.js';
import { createMeasure } from './size.js';
import type { Problem } from './types.js';

export function checkArgumentsWithZod(schema: z.ZodType, args: unknown): Problem[] {
  const excess = createMeasure()(args);
  return excess ? [excess] : checkWithZod(schema, args);
}

export function checkWithZod(schema: z.ZodType, value: unknown): Problem[] {
  const issues = schema.safeParse(value, { error: wording }).error?.issues ?? [];
  return issues.map(({ path, message }) => ({ path, message }));
}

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
