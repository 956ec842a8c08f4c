import * as z from 'zod/v4';
import { type JsonSchema, type Problem, reporting } from '../shape/index.js';
import type { AdvertisedSchema } from './tool-config.js';

/** One fault repeated in each item of a long list must not flood a model's context. */
const MAX_PROBLEMS = 20;

const ROOT_KEYWORDS = ['description', 'properties', 'required', 'additionalProperties', '$defs'];

/**
 * A schema for `registerTool` that validates with `read` and lists `jsonSchema()`, which the SDKs would otherwise
 * derive from Zod on every request. It parses to what `read` gives.
 */
export function advertise<T>(
  read: (value: object) => [value: object, problems: Problem[]],
  jsonSchema: () => JsonSchema,
): AdvertisedSchema<T> {
  // With no `$schema`, MCP means 2020-12. The getters put off assembling until a client lists the tools.
  const metadata = { $schema: undefined, type: 'object' };
  for (const keyword of ROOT_KEYWORDS) {
    Object.defineProperty(metadata, keyword, { enumerable: true, get: () => jsonSchema()[keyword] });
  }
  const found = new WeakMap<object, Problem[]>();
  const schema = z
    .looseObject({})
    .overwrite((given) => {
      const [value, problems] = read(given);
      if (problems.length === 0) return value as typeof given;
      found.set(given, problems);
      return given;
    })
    .superRefine(reporting((value) => fewOf(found.get(value) ?? [])));
  z.globalRegistry.add(schema, metadata);
  // On Zod 3.25, SDK 2 would convert it with its own Zod, which cannot see this registry, and list no arguments.
  const standard: object = schema['~standard'];
  if (!('jsonSchema' in standard)) Object.assign(standard, { jsonSchema: { input: jsonSchema, output: jsonSchema } });
  return schema as z.ZodType as AdvertisedSchema<T>;
}

function fewOf(problems: Problem[]): Problem[] {
  const more = problems.length - MAX_PROBLEMS;
  return more > 0 ? [...problems.slice(0, MAX_PROBLEMS), { path: [], message: `and ${more} more problems` }] : problems;
}
