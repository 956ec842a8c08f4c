import type { JsonSchema } from '../support/json-schema.js';
import { follow } from './client-rules.js';

/** Writes a value as a model in OpenAI's strict mode must, knowing only the advertised schema. */
export function spellStrictly(value: unknown, given: JsonSchema, root: JsonSchema = given): unknown {
  const schema = follow(given, root);
  const options = schema.anyOf as JsonSchema[] | undefined;
  if (options) {
    if (value === null && options.some(({ $ref }) => $ref === '#/$defs/__Null')) return { __json: 'null' };
    // A scalar that may be an object or an array has those as its last option.
    const isText = typeof value === 'object' && options.at(-1)?.type === 'object';
    return value === null ? null : spellStrictly(value, options.at(isText ? -1 : 0) as JsonSchema, root);
  }
  if (schema.type === 'array') {
    return (value as unknown[]).map((item) => spellStrictly(item, schema.items as JsonSchema, root));
  }
  if (schema.type !== 'object') return value;

  const { __json: text, ...shown } = schema.properties ?? {};
  if (text?.type === 'string') return { __json: JSON.stringify(value) };
  const fields = new Map(Object.entries(value as object));
  const spelled = Object.entries(shown).map(([key, property]) => [
    key,
    fields.has(key) ? spellStrictly(fields.get(key), property, root) : null,
  ]);
  const rest = [...fields].filter(([key]) => !Object.hasOwn(shown, key));
  if (text) spelled.push(['__json', rest.length > 0 ? JSON.stringify(Object.fromEntries(rest)) : null]);
  return Object.fromEntries(spelled);
}
