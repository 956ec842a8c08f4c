// Reads the engine's JSON Schemas into the builders that generated modules use, so that both judge and word alike.
// `z.fromJSONSchema` would misread an absent `constructor`, and could not tell a `Float` that may be rounded.
import * as z from 'zod';
import type { Definitions } from '../../engine/root-fields.js';
import { discriminatedUnion, float, input, jsonSchemaScalar, object, oneOf, ref } from '../../runtime/index.js';
import { lazy } from '../../runtime/module/lazy.js';

/** The keywords that the engine writes for root-field tools. */
export interface EngineSchema {
  $ref?: string;
  type?: string;
  const?: string;
  enum?: string[];
  anyOf?: EngineSchema[];
  items?: EngineSchema;
  properties?: Record<string, EngineSchema>;
  required?: string[];
  maximum?: number;
  maxProperties?: number;
}

export interface Validators {
  of(schema: EngineSchema): z.ZodType;
  /** An object's properties. */
  shapeOf(schema: EngineSchema): Record<string, z.ZodType>;
}

export function createValidators(definitions: Definitions, direction: 'input' | 'output'): Validators {
  const defined = new Map<string, z.ZodType>();

  function definedAt(pointer: string): z.ZodType {
    const { schema, scalar } = definitions[pointer] as Definitions[string];
    const validator =
      defined.get(pointer) ?? (scalar ? jsonSchemaScalar(scalar) : ref(lazy(() => of(JSON.parse(schema)))));
    defined.set(pointer, validator);
    return validator;
  }

  function of(schema: EngineSchema): z.ZodType {
    const { $ref, type, anyOf, items } = schema;
    if ($ref) return definedAt($ref);
    if (schema.const) return z.literal(schema.const);
    // Only the names of `__typename` come with no type.
    if (schema.enum) return type ? z.enum(schema.enum) : z.literal(schema.enum);
    if (anyOf && !type) return of(anyOf[0] as EngineSchema).nullable();
    if (items) return z.array(of(items));
    if (type === 'object' && direction === 'output') return resultObject(schema);
    if (schema.properties) return (schema.maxProperties ? oneOf : input)(() => shapeOf(schema));
    if (type === 'string') return z.string();
    if (type === 'boolean') return z.boolean();
    if (type === 'number') return direction === 'output' ? float() : z.number();
    // What is left is `Int`, or a custom scalar that is a bare type.
    return schema.maximum ? z.int32() : jsonSchemaScalar({ type });
  }

  function resultObject(schema: EngineSchema): z.ZodType {
    const common = object(shapeOf(schema));
    return schema.anyOf ? discriminatedUnion('__typename', common, schema.anyOf.map(of)) : common;
  }

  function shapeOf({ properties = {}, required = [] }: EngineSchema): Record<string, z.ZodType> {
    const entries = Object.entries(properties).map(([key, property]) => {
      return [key, required.includes(key) ? of(property) : of(property).optional()];
    });
    return Object.fromEntries(entries);
  }

  return { of, shapeOf };
}
