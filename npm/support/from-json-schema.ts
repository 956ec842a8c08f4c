import type * as Zod from 'zod/v4';

/** It is given Zod, which the plugin loads late. The `zod/v4` of Zod 3.25 has all that we use but this function. */
export function fromJsonSchema(zod: Partial<typeof Zod>, jsonSchema: unknown): Zod.ZodType {
  const { fromJSONSchema } = zod;
  if (!fromJSONSchema) throw new Error('a scalar given as a JSON Schema needs Zod 4.2 or later');
  // Zod would ask for an absolute URL, where nearly any text is a relative reference.
  const withoutReferenceFormat = (key: string, value: unknown): unknown =>
    key === 'format' && value === 'uri-reference' ? undefined : value;
  return fromJSONSchema(JSON.parse(JSON.stringify(jsonSchema, withoutReferenceFormat)));
}
