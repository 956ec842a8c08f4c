// The shape that a JSON Schema describes, so that no walk which tells a model of a custom scalar or a hand-written tool
// reads JSON Schema itself. It never judges a value. It opens one level, and what no shape can say stays a scalar.
import { isObject } from '../../support/index.js';
import type { Field, JsonSchema, Shape } from './types.js';

const ANY_JSON = ['string', 'number', 'boolean', 'object', 'array'];

const LEAF_KINDS: Record<string, string> = { string: 'string', integer: 'int', number: 'float', boolean: 'boolean' };

export function structureOf(json: JsonSchema): Shape {
  const { description: _, ...keywords } = json;
  const { type, properties, required, items, maxItems, ...rules } = keywords;
  const options = json.anyOf ?? json.oneOf ?? (Array.isArray(type) && type.map((one) => ({ ...keywords, type: one })));
  if (Array.isArray(options)) {
    const branches = options.filter((option) => option?.type !== 'null').map(opaque);
    if (ANY_JSON.every((name) => branches.some((branch) => branch.json.type === name))) return opaque({});
    const inner: Shape = { kind: 'object', fields: {}, branches };
    return branches.length < options.length ? { kind: 'nullable', inner } : inner;
  }
  const values = type === 'null' ? [null] : 'const' in json ? [json.const] : json.enum;
  if (Array.isArray(values)) return { kind: 'enum', values };
  if (type === 'array') return { kind: 'list', item: opaque(items), ...(typeof maxItems === 'number' && { maxItems }) };
  if (LEAF_KINDS[`${type}`]) return { ...rules, kind: LEAF_KINDS[`${type}`] } as Shape;
  if (!isObject(properties)) return opaque(json);
  const fieldOf = ([key, property]: [string, unknown]): [string, Field] => {
    const { description, ...rest } = opaque(property).json;
    const optional = !(Array.isArray(required) && required.includes(key));
    return [key, { shape: opaque(rest), optional, description: description as string | undefined }];
  };
  return { kind: 'input', fields: Object.fromEntries(Object.entries(properties).map(fieldOf)) };
}

const opaque = (json: unknown) => ({ kind: 'scalar', json: isObject(json) ? json : {} }) as const;
