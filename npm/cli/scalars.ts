import { isObject } from '../support/index.js';
import { isJsonObjectText, parseJson, readText } from './files.js';
import type { SchemaFlags } from './options.js';

export type ScalarSchemas = Record<string, Record<string, unknown> | false>;

export async function readScalarSchemas({ scalarSchemas: given = '{}' }: SchemaFlags): Promise<ScalarSchemas> {
  const json = isJsonObjectText(given) ? parseJson(given, '--scalar-schemas') : parseJson(await readText(given), given);
  if (isObject(json) && Object.values(json).every(isScalarSchema)) return json as ScalarSchemas;
  throw new Error('--scalar-schemas takes a JSON Schema for each scalar, such as {"Date":{"type":"string"}}.');
}

/** Text is refused, since codegen would run it as a Zod expression. */
function isScalarSchema(value: unknown): boolean {
  return value === false || (isObject(value) && typeof value.input !== 'string' && typeof value.output !== 'string');
}
