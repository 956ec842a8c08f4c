// The shape that a JSON Schema describes, for the walks that tell a model of a custom scalar or a hand-written tool.
// It never judges a value. What no shape can say stays a scalar.
import { isObject } from '../../support/index.js';
import type { Field, JsonSchema, Shape } from './types.js';

export function structureOf(json: JsonSchema): Shape {
  const { type, properties, required, items, maxItems, anyOf = json.oneOf } = json;
  if (Array.isArray(anyOf)) {
    const options = anyOf.filter((option) => option?.type !== 'null').map(opaque);
    const areObjects = options.every((option) => isObject(option.json.properties));
    if (options.length > 1 && !areObjects) return opaque(json);
    const inner: Shape =
      options.length > 1 ? { kind: 'object', fields: {}, branches: options } : opaque(options[0]?.json);
    return options.length < anyOf.length ? { kind: 'nullable', inner } : inner;
  }
  if (type === 'array') return { kind: 'list', item: opaque(items), ...(typeof maxItems === 'number' && { maxItems }) };
  if (!isObject(properties)) return opaque(json);
  const fieldOf = ([key, property]: [string, unknown]): [string, Field] => {
    const { description, ...rest } = opaque(property).json;
    const optional = !(Array.isArray(required) && required.includes(key));
    return [key, { shape: opaque(rest), optional, description: description as string | undefined }];
  };
  return { kind: 'input', fields: Object.fromEntries(Object.entries(properties).map(fieldOf)) };
}

const opaque = (json: unknown) => ({ kind: 'scalar', json: isObject(json) ? json : {} }) as const;
