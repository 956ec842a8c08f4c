// Custom scalars, which the team's own schema judges.
import * as z from 'zod/v4';
import { fromJsonSchema, isObject, memoized } from '../../support/index.js';
import { boundsProblem } from './bounds.js';
import { checkWithZod } from './check-with-zod.js';
import { kindOf, MAX_PROBLEMS, mismatch } from './problems.js';
import type { JsonSchema, Problem, ScalarShape } from './types.js';
import { fileProblems } from './upload.js';

const ANY_JSON = 'string or number or boolean or array or object';

const LOST = 'a whole number past 2^53 has lost digits on its way here';
export const ASK_FOR_STRING = `${LOST}. Send it as a string, in double quotes`;
const TAKES_NO_STRING = `${LOST}, and cannot be sent unless the owner of the server lets this scalar be a string`;

/** It only judges: its output may have defaults filled in. */
export const zodOfScalar: (scalar: ScalarShape) => z.ZodType | undefined = memoized(
  ({ zod, given, convert }) => zod?.(z) ?? (given && (convert?.(given) ?? fromJsonSchema(z, given))),
);

/** With every rule of its mapping. */
export const mappingOf: (scalar: ScalarShape) => JsonSchema = memoized((scalar) => {
  if (scalar.bounds) return scalar.json;
  const own = scalar.zod && zodOfScalar(scalar);
  const { $schema: _, ...json } = own ? z.toJSONSchema(own, { io: 'input' }) : (scalar.given ?? scalar.json);
  return json;
});

/** False only if no value of this one's kind of JSON fits. crate/src/emit/json_schema/leaves.rs has its twin. */
export function takesKindOf(value: unknown, schema: JsonSchema): boolean {
  const kind = kindOf(value);
  const { type = kind, enum: values = [value], const: only = value } = schema;
  const { anyOf, oneOf, allOf = [] } = schema as Partial<Record<string, JsonSchema[]>>;
  const takes = (part: JsonSchema): boolean => takesKindOf(value, part);
  return (
    [type].flat().some((name) => (name === 'integer' ? 'number' : name) === kind) &&
    [values as unknown[], [only]].every((listed) => listed.some((one) => kindOf(one) === kind)) &&
    [anyOf, oneOf].every((options) => options?.some(takes) ?? true) &&
    allOf.every(takes)
  );
}

/** Whether it may be null or absent is for its GraphQL type to say. */
export function checkScalar(scalar: ScalarShape, value: unknown): Problem[] {
  const schema = zodOfScalar(scalar);
  const problems = schema ? checkWithZod(schema, value) : [];
  if (problems.length > 0 || (value !== null && value !== undefined)) return problems;
  return [{ path: [], message: mismatch(schema ? 'a value' : ANY_JSON, value) }];
}

/** An argument may come from code, so it need not be JSON, or from JSON that has been rounded. */
export function checkScalarArgument(scalar: ScalarShape, value: unknown): Problem[] {
  if (scalar.isFile) return fileProblems(value);
  if (hasLostDigits(value)) {
    const takesString = checkScalar(scalar, BigInt(value).toString()).length === 0;
    return [{ path: [], message: takesString ? ASK_FOR_STRING : TAKES_NO_STRING }];
  }
  const problems: Problem[] = [];
  function visit(inner: unknown, path: PropertyKey[]): void {
    if (problems.length === MAX_PROBLEMS) return;
    if (hasLostDigits(inner)) problems.push({ path, message: ASK_FOR_STRING });
    else if (Array.isArray(inner)) for (const [index, item] of inner.entries()) visit(item, [...path, index]);
    else if (isPlainObject(inner)) for (const [key, item] of Object.entries(inner)) visit(item, [...path, key]);
    else if (!isJsonPrimitive(inner) && !zodOfScalar(scalar)) problems.push({ path, message: 'expected JSON' });
  }
  visit(value, []);
  if (problems.length === 0) problems.push(...checkScalar(scalar, value));
  const message = problems.length === 0 && scalar.bounds && boundsProblem(scalar.bounds, value);
  return message ? [{ path: [], message }] : problems;
}

/** Such a number was rounded when its JSON was parsed, so an identifier may have become someone else's. */
export function hasLostDigits(value: unknown): value is number {
  return Number.isInteger(value) && !Number.isSafeInteger(value);
}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  return isObject(value) && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value) === null;
}

function isJsonPrimitive(value: unknown): boolean {
  return value == null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
}
