import * as z from 'zod';

/** Zod reads `value[key]`, so an absent `constructor` or `toString` would be found on the prototype. */
const OwnKeysObject = /* @__PURE__ */ z.core.$constructor<z.ZodObject>('OwnKeysObject', (schema, definition) => {
  const initObject: (schema: z.ZodObject, definition: z.core.$ZodObjectDef) => void = z.ZodObject.init;
  initObject(schema, definition);
  const { parse } = schema._zod;
  schema._zod.parse = (payload, context) => {
    if (z.core.util.isObject(payload.value)) payload.value = Object.assign(Object.create(null), payload.value);
    return parse(payload, context);
  };
});

function readingOwnKeys(shape: object, build: (shape: z.ZodRawShape) => z.ZodObject): z.ZodObject {
  const schema = build(shape as z.ZodRawShape);
  return Object.keys(shape).some((key) => key in Object.prototype) ? new OwnKeysObject(schema.def) : schema;
}

/** Variables or an input object: no other key is allowed. */
export function closedObject(shape: object): z.ZodType {
  return readingOwnKeys(shape, z.strictObject);
}

/** A `@oneOf` input object. */
export function oneKeyObject(shape: object): z.ZodType {
  const hasOneKey = (value: object): boolean => Object.values(value).filter((it) => it !== undefined).length === 1;
  return readingOwnKeys(shape, z.strictObject).refine(hasOneKey, {
    error: `expected exactly one of the keys ${Object.keys(shape).join(', ')}`,
  });
}

/** An object in a result, from fragments' schemas and a shape of its own. Keys that the server adds are kept. */
export function object(...parts: object[]): z.ZodType {
  const shapes = parts.map((part) => (part instanceof z.ZodObject ? part.shape : part));
  // A fragment on a union checks its branches in a refinement.
  const checks = parts.flatMap((part) => (part instanceof z.ZodObject ? (part.def.checks ?? []) : []));
  const schema = readingOwnKeys(Object.assign({}, ...shapes), z.looseObject);
  return checks.length > 0 ? schema.check(...(checks as z.core.$ZodCheck<object>[])) : schema;
}

/** An input object's schema, left unbuilt until a value needs it. */
export function ref(schema: object): z.ZodType {
  return z.lazy(() => schema as z.ZodType);
}

export function nullish(schema: object): z.ZodType {
  return ref(schema).nullish();
}
