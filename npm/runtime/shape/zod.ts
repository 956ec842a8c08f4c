// The walk that builds the Zod schemas which a module exports. They are strict: they neither respell nor tolerate.
import * as z from 'zod/v4';
import { lazy, memoized } from '../../support/index.js';
import { textRules, withoutFormats } from './json-schema.js';
import { commonFields, resolved, unionsOf } from './objects.js';
import { notOneKey, textProblem } from './problems.js';
import { checkBranches } from './read-answer.js';
import { checkScalar, checkScalarArgument, mappingOf } from './scalars.js';
import type { Field, JsonSchema, Problem, ScalarShape, Shape, TextShape } from './types.js';

const zodOfNamed = /* @__PURE__ */ memoized((named: Shape) => zodOf(resolved(named)));

/** One for each shape, which is built when a program first touches it. */
export const exportedZod: (named: Shape) => z.ZodObject = /* @__PURE__ */ memoized((named) =>
  lazy(() => zodOfNamed(named)),
);

function zodOf(shape: Shape, isInput = false): z.ZodType {
  switch (shape.kind) {
    case 'string':
    case 'id':
      return textSchema(shape);
    case 'boolean':
      return z.boolean();
    case 'int':
    case 'float': {
      if (shape.enum) return z.literal(shape.enum);
      const number = shape.kind === 'int' ? z.int32() : z.number();
      const above = shape.minimum === undefined ? number : number.min(shape.minimum);
      return shape.maximum === undefined ? above : above.max(shape.maximum);
    }
    case 'enum':
      return z.enum(shape.values);
    case 'typename':
      return shape.names.length > 0 ? z.literal(shape.names) : z.never();
    case 'otherTypename':
      return z
        .string()
        .refine((name) => !shape.names.includes(name), `expected a type other than ${shape.names.join(', ')}`);
    case 'scalar':
      return isInput ? argumentScalar(shape) : resultScalar(shape);
    case 'list': {
      const list = z.array(zodOf(shape.item, isInput));
      return shape.maxItems === undefined ? list : list.max(shape.maxItems);
    }
    case 'nullable':
      return zodOf(shape.inner, isInput).nullable();
    case 'knownMembers':
      return zodOf(shape.inner, isInput);
    case 'input': {
      const object = z.strictObject(zodFields(Object.entries(shape.fields), true));
      const hasOneKey = (value: object): boolean =>
        Object.values(value).filter((given) => given !== undefined).length === 1;
      return shape.oneOf ? object.refine(hasOneKey, notOneKey(Object.keys(shape.fields))) : object;
    }
    case 'object': {
      // A plain union would check what the branches share once for each of them, at each level.
      const object = z.looseObject(zodFields([...commonFields(shape)], false));
      return unionsOf(shape).length > 0
        ? object.superRefine(reporting((value) => checkBranches(shape, withoutUndefined(value))))
        : object;
    }
    case 'named': {
      const { kind } = resolved(shape);
      // An input object may be recursive, and most of those that a large one reaches are never used.
      if (kind === 'input') return z.lazy(() => zodOfNamed(shape));
      return kind === 'scalar' ? zodOf(resolved(shape), isInput) : zodOfNamed(shape);
    }
  }
}

/** Zod's own checks would run a pattern as a RegExp, and some of its versions count UTF-16 units. */
function textSchema(shape: TextShape): z.ZodType {
  if (shape.enum) return z.enum(shape.enum);
  const rules = textRules(shape);
  if (Object.keys(rules).length === 0) return z.string();
  const check = (text: string): Problem[] => {
    const message = textProblem(shape, text);
    return message ? [{ path: [], message }] : [];
  };
  return z.string().superRefine(reporting(check)).meta(rules);
}

function zodFields(fields: [string, Field][], isInput: boolean): Record<string, z.ZodType> {
  const entries = fields.map(([key, { shape, optional, description }]) => {
    const inner = zodOf(shape, isInput);
    const schema = optional ? omissible(key, inner) : inner;
    return [key, description === undefined ? schema : schema.describe(description)];
  });
  return Object.fromEntries(entries);
}

/** Zod reads `value[key]`, so it finds an absent `constructor` or `toString` on the prototype. */
function omissible(key: string, schema: z.ZodType): z.ZodType {
  if (!(key in Object.prototype)) return schema.optional();
  return z.preprocess((value) => (typeof value === 'function' ? undefined : value), schema.optional()).optional();
}

function withoutUndefined(value: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(value).filter(([, inner]) => inner !== undefined));
}

const argumentScalar = /* @__PURE__ */ memoized((scalar: ScalarShape) =>
  scalarSchema((value) => checkScalarArgument(scalar, value), mappingOf(scalar)),
);

const resultScalar = /* @__PURE__ */ memoized((scalar: ScalarShape) =>
  scalarSchema((value) => checkScalar(scalar, value), withoutFormats(mappingOf(scalar))),
);

/** A tool that is written by hand on `.shape` advertises `json`. */
function scalarSchema(check: (value: unknown) => Problem[], json: JsonSchema): z.ZodType {
  return z.unknown().superRefine(reporting(check)).meta(json).nonoptional();
}

export function reporting<T>(check: (value: T) => Problem[]): (value: T, context: z.RefinementCtx) => void {
  return (value, context) => {
    for (const problem of check(value)) context.addIssue({ code: 'custom', ...problem });
  };
}
