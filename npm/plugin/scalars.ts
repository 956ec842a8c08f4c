// Evaluates what `scalarSchemas` holds. Zod is loaded only when there is something to evaluate.
import { createRequire } from 'node:module';
import { runInThisContext } from 'node:vm';
import type * as Zod from 'zod/v4';
import { messageOf } from '../runtime/errors/index.js';
import { fromJsonSchema } from '../support/index.js';

/** Values travel untouched, so a schema that would change one would describe something that never happens. */
const TRANSFORMING_TYPES = new Set(['transform', 'pipe', 'default', 'prefault', 'catch']);

function loadZod(): typeof Zod {
  return createRequire(import.meta.url)('zod/v4');
}

function evaluate(expression: string): unknown {
  return runInThisContext(`(z) => (${expression})`)(loadZod());
}

export function zodToJsonSchema(expression: string): unknown {
  const z = loadZod();
  const schema = explaining('this is not a Zod expression', () => evaluate(expression));
  if (!(schema instanceof z.ZodType)) throw new Error(`\`${expression}\` does not give a Zod schema`);

  let transforms = false;
  const noteTransforms = ({ zodSchema }: { zodSchema: Zod.core.$ZodType }): void => {
    const { def } = zodSchema as Zod.ZodType;
    const overwrites = def.checks?.some((check) => check instanceof z.core.$ZodCheckOverwrite);
    transforms ||= TRANSFORMING_TYPES.has(def.type) || ('coerce' in def && !!def.coerce) || !!overwrites;
  };
  const convert = (): unknown => z.toJSONSchema(schema, { io: 'input', override: noteTransforms });
  const jsonSchema = explaining(`\`${expression}\` has no JSON form`, convert);
  if (transforms) throw new Error(`\`${expression}\` transforms its value, and values reach the API untouched`);
  return jsonSchema;
}

export function checkJsonSchema(jsonSchema: unknown): void {
  const convert = (): unknown => fromJsonSchema(loadZod(), jsonSchema);
  explaining('this JSON Schema cannot be checked with Zod', convert);
}

export function checkScalarValue(scalar: unknown, value: unknown): void {
  const schema = typeof scalar === 'string' ? (evaluate(scalar) as Zod.ZodType) : fromJsonSchema(loadZod(), scalar);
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
