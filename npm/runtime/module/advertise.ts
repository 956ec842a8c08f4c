import * as z from 'zod';
import type { Problem } from './check.js';
import type { JsonSchema } from './types.js';

/** One fault repeated in each item of a long list must not flood a model's context. */
const MAX_PROBLEMS = 20;

const ROOT_KEYWORDS = ['description', 'properties', 'required', 'additionalProperties', '$defs'];

/**
 * A schema for `registerTool` that validates with `check` and lists `jsonSchema()`, which the SDKs would otherwise
 * derive from Zod on every request. Values pass through it unchanged.
 */
export function advertise<T>(check: (value: unknown) => Problem[], jsonSchema: () => JsonSchema): z.ZodType<T, T> {
  // With no `$schema`, MCP means 2020-12. The getters put off assembling until a client lists the tools.
  const metadata = { $schema: undefined, type: 'object' };
  for (const keyword of ROOT_KEYWORDS) {
    Object.defineProperty(metadata, keyword, { enumerable: true, get: () => jsonSchema()[keyword] });
  }
  const schema = z.looseObject({}).superRefine((value, context) => {
    const problems = check(value);
    const rest = problems.splice(MAX_PROBLEMS);
    if (rest.length > 0) problems.push({ path: [], message: `and ${rest.length} more problems` });
    for (const problem of problems) context.addIssue({ code: 'custom', ...problem });
  });
  z.globalRegistry.add(schema, metadata);
  return schema as z.ZodType as z.ZodType<T, T>;
}
