// A whole number past 2^53 was rounded when its JSON was parsed, so an identifier may have become someone else's.
// Only arguments are held to this, and a scalar's schema serves results too, so it is a walk of its own.
import * as z from 'zod';
import type { Problem } from './check.js';

const LOST = 'a whole number past 2^53 has lost digits on its way here';

export const ASK_FOR_STRING = `${LOST}. Send it as a string, in double quotes`;
const TAKES_NO_STRING = `${LOST}, and cannot be sent unless the owner of the server lets this scalar be a string`;
const NOT_AN_INT = 'expected an integer from -2147483648 to 2147483647';

const MAX_PROBLEMS = 100;

/** By definition, which a lazy schema and a described copy share with their original. */
const customScalars = new WeakSet<object>();

export function asCustomScalar(schema: z.ZodType): z.ZodType {
  customScalars.add(schema.def);
  return schema;
}

export function hasLostDigits(value: unknown): value is number {
  return Number.isInteger(value) && !Number.isSafeInteger(value);
}

function holdsLostDigits(value: unknown): boolean {
  return typeof value === 'object' && value !== null
    ? Object.values(value).some(holdsLostDigits)
    : hasLostDigits(value);
}

/** The places of such numbers. A `Float` is rounded by nature, and a schema that is not GraphQL's judges for itself. */
export function findLostDigits(schema: z.ZodType, args: unknown): Problem[] {
  const problems: Problem[] = [];
  function visit(expected: Expected | undefined, value: unknown, path: PropertyKey[]): void {
    if (!expected || problems.length === MAX_PROBLEMS) return;
    if (hasLostDigits(value)) {
      const message = advice(unwrap(expected), value);
      if (message) problems.push({ path, message });
    } else if (typeof value === 'object' && value !== null) {
      const own = unwrap(expected);
      for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
        visit(expectedAt(own, key), inner, [...path, key]);
      }
    }
  }
  if (holdsLostDigits(args)) visit(schema, args, []);
  return problems;
}

type Expected = z.core.$ZodType | 'inside a scalar';

const definitionOf = (schema: z.core.$ZodType) => (schema as z.core.$ZodTypes)._zod.def;

function unwrap(expected: Expected): Expected {
  if (expected === 'inside a scalar' || customScalars.has(definitionOf(expected))) return expected;
  const definition = definitionOf(expected);
  if (definition.type === 'lazy') return unwrap(definition.getter());
  return definition.type === 'optional' || definition.type === 'nullable' ? unwrap(definition.innerType) : expected;
}

function expectedAt(expected: Expected, key: string | number): Expected | undefined {
  if (expected === 'inside a scalar' || customScalars.has(definitionOf(expected))) return 'inside a scalar';
  const definition = definitionOf(expected);
  if (typeof key === 'number') return definition.type === 'array' ? definition.element : undefined;
  return definition.type === 'object' && Object.hasOwn(definition.shape, key) ? definition.shape[key] : undefined;
}

function advice(expected: Expected, value: number): string | undefined {
  if (expected === 'inside a scalar') return ASK_FOR_STRING;
  const definition = definitionOf(expected);
  if (customScalars.has(definition)) {
    return z.safeParse(expected, BigInt(value).toString()).success ? ASK_FOR_STRING : TAKES_NO_STRING;
  }
  if (definition.type === 'string') return ASK_FOR_STRING;
  return 'format' in definition && definition.format === 'int32' ? NOT_AN_INT : undefined;
}
