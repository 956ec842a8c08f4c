import * as z from 'zod';
import { checkResult, type Problem } from './check.js';
import { lazy } from './lazy.js';
import { asCustomScalar } from './lost-digits.js';

/** A custom scalar. Whether it may be null or absent is for its GraphQL type to say, so `build`'s schema may not. */
export function scalar(build: (zod: typeof z) => z.ZodType): z.ZodType {
  return lazy(() => {
    const schema = build(z);
    if (!schema.safeParse(null).success && !schema.safeParse(undefined).success) return asCustomScalar(schema);
    return asCustomScalar(
      schema.refine((value) => value !== null && value !== undefined, 'expected a value that is not null'),
    );
  });
}

/** Zod's conversion fills in defaults, so it only judges the value. */
export function jsonSchemaScalar(jsonSchema: object): z.ZodType {
  return scalar(() => {
    const converted = z.fromJSONSchema(jsonSchema as z.core.JSONSchema.JSONSchema);
    const judged = z.unknown().superRefine((value, context) => {
      for (const problem of checkResult(converted, value)) context.addIssue({ code: 'custom', ...problem });
    });
    // Tools that are written by hand on `.shape` advertise this.
    return judged.meta({ ...jsonSchema });
  });
}

/** The `__typename` of members that no other branch names. */
export function stringExcept(names: string[]): z.ZodType {
  return z.string().refine((name) => !names.includes(name), `expected a type other than ${names.join(', ')}`);
}

const NOT_A_FLOAT = 'expected a Float';

/** A `Float` in a result. */
export function float(): z.ZodType {
  return z.number(NOT_A_FLOAT);
}

/** Whether the value at the problem's path should have been a `Float`, as opposed to a custom scalar. */
export function expectsFloat({ message }: Problem): boolean {
  return message === NOT_A_FLOAT;
}
