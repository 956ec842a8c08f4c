// Evaluates what `scalarSchemas` holds, and patterns. Zod and RE2JS are loaded only when there is something to evaluate.
import { createRequire } from 'node:module';
import { runInThisContext } from 'node:vm';
import type * as Zod from 'zod/v4';
import type * as Patterns from '../patterns/index.js';
import { messageOf } from '../runtime/errors/index.js';
import type { JsonSchema } from '../runtime/shape/index.js';
import { fromJsonSchema } from '../support/index.js';

/** Values travel untouched, so a schema that would change one would describe something that never happens. */
const TRANSFORMING_TYPES = new Set(['transform', 'pipe', 'default', 'prefault', 'catch']);

function loadZod(): typeof Zod {
  return createRequire(import.meta.url)('zod/v4');
}

function loadPatterns(): typeof Patterns {
  return createRequire(import.meta.url)('graphql-codegen-mcp/patterns');
}

function convert(jsonSchema: JsonSchema, hasPatterns: boolean): Zod.ZodType {
  return hasPatterns ? loadPatterns().withPatterns(jsonSchema) : fromJsonSchema(loadZod(), jsonSchema);
}

function evaluate(expression: string): unknown {
  return runInThisContext(`(z) => (${expression})`)(loadZod());
}

/** With `standsAlone`, the JSON Schema is all that will judge a value, so it has to say all that the expression does. */
export function zodToJsonSchema(expression: string, standsAlone = false): unknown {
  const z = loadZod();
  const schema = explaining('this is not a Zod expression', () => evaluate(expression));
  if (!(schema instanceof z.ZodType)) throw new Error(`\`${expression}\` does not give a Zod schema`);

  let [transforms, isOnlyCode] = [false, false];
  const noteTransforms = ({ zodSchema }: { zodSchema: Zod.core.$ZodType }): void => {
    const { def } = zodSchema as Zod.ZodType;
    const overwrites = def.checks?.some((check) => check instanceof z.core.$ZodCheckOverwrite);
    transforms ||= TRANSFORMING_TYPES.has(def.type) || ('coerce' in def && !!def.coerce) || !!overwrites;
    // Zod documents `_zod.def` as the way for a library to read a check.
    isOnlyCode ||= [def, ...(def.checks ?? []).map((check) => check._zod.def)].some(hasNoKeyword);
  };
  const print = (): unknown => z.toJSONSchema(schema, { io: 'input', override: noteTransforms });
  const jsonSchema = explaining(`\`${expression}\` has no JSON form`, print);
  if (transforms) throw new Error(`\`${expression}\` transforms its value, and values reach the API untouched`);
  if (isOnlyCode && standsAlone)
    throw new Error(`\`${expression}\` checks something that JSON Schema cannot say, and a manifest holds no code`);
  return jsonSchema;
}

/** A function, a flag of a regular expression, or a rule for a part of a URL. */
function hasNoKeyword(def: object): boolean {
  const { check, pattern, fn, protocol, hostname } = def as Record<string, unknown>;
  return (
    check === 'custom' ||
    Boolean(pattern instanceof RegExp ? /[imsuv]/.test(pattern.flags) : fn) ||
    Boolean(protocol ?? hostname)
  );
}

export function checkJsonSchema(jsonSchema: JsonSchema, hasPatterns: boolean): void {
  explaining('this JSON Schema cannot be checked', () => convert(jsonSchema, hasPatterns));
}

export function matchPattern(source: string, text: string): boolean {
  // Clients compile an advertised pattern with this flag.
  explaining('this pattern cannot be used', () => new RegExp(source, 'u'));
  return loadPatterns().pattern(source).test(text);
}

export function checkScalarValue(scalar: string | JsonSchema, hasPatterns: boolean, value: unknown): void {
  const schema = typeof scalar === 'string' ? (evaluate(scalar) as Zod.ZodType) : convert(scalar, hasPatterns);
  const [issue] = schema.safeParse(value).error?.issues ?? [];
  if (issue) throw new Error(issue.message);
}

function explaining(what: string, attempt: () => unknown): unknown {
  try {
    return attempt();
  } catch (cause) {
    throw new Error(`${what}: ${messageOf(cause)}`, { cause });
  }
}
