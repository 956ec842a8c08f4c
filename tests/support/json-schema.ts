import { Ajv2020 } from 'ajv/dist/2020.js';

export interface JsonSchema {
  description?: string;
  properties?: Record<string, JsonSchema>;
  $defs?: Record<string, JsonSchema>;
  [keyword: string]: unknown;
}

// Without `ownProperties`, Ajv finds an absent `constructor` on the prototype.
const ajv = new Ajv2020({ strict: false, validateFormats: false, ownProperties: true, inlineRefs: false });

/** Throws unless the schema is valid JSON Schema 2020-12 whose references all resolve. */
export function compileJsonSchema(schema: JsonSchema): (value: unknown) => boolean {
  return ajv.compile(schema);
}
