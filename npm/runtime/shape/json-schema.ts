// The walk that prints JSON Schema. crate/src/emit/json_schema writes the same, and a test holds the two equal.
import { memoized } from '../../support/index.js';
import { commonFields, resolved } from './objects.js';
import { INT_RANGE } from './problems.js';
import type { Field, JsonSchema, NamedShape, Shape, TextShape } from './types.js';

/** A schema, and the shapes that its `$ref`s name, in the order that it has them. */
export interface Printed {
  schema: JsonSchema;
  references: Set<NamedShape>;
}

/** A result's schema takes all that `readAnswer` tolerates. Its enums have descriptions only on request. */
type Side = 'input' | 'output' | 'describedOutput';

export const pointerTo = ({ name }: NamedShape): string => `#/$defs/${name}`;

export function inputJsonSchema(variables: Shape): JsonSchema {
  return assemble(printArguments(variables), printInputType);
}

/** Clients send an argument that is a bare `$ref` as JSON text, so each has its `type` too. */
export function printArguments(variables: Shape): Printed {
  return print(resolved(variables), 'input', { typesReferences: true });
}

/** Clients want a root with plain `properties`, so it names no fragment. A projected result may lack any key. */
export function outputJsonSchema(result: Shape, isDescribed: boolean, isProjected = false): JsonSchema {
  const side = isDescribed ? 'describedOutput' : 'output';
  const root = resolved(result);
  const fields = root.kind === 'object' ? Object.fromEntries(commonFields(root)) : {};
  const { schema, references } = print({ kind: 'object', fields }, side, { isProjected });
  const shared = (isProjected ? projectedDefinitions : definitions)[side];
  return assemble({ schema: { type: 'object', properties: {}, ...schema }, references }, shared);
}

/** Tools share a definition, so it is frozen: a copy for each would multiply a large API's memory. */
const definitionsFor = (side: Side, isProjected = false): ((named: NamedShape) => Printed) =>
  memoized((named) => {
    const printed = print(named.resolve(), side, { isProjected });
    deepFreeze(printed.schema);
    return printed;
  });

const definitions = {
  input: /* @__PURE__ */ definitionsFor('input'),
  output: /* @__PURE__ */ definitionsFor('output'),
  describedOutput: /* @__PURE__ */ definitionsFor('describedOutput'),
};

const projectedDefinitions = {
  output: /* @__PURE__ */ definitionsFor('output', true),
  describedOutput: /* @__PURE__ */ definitionsFor('describedOutput', true),
};

export const printInputType = (named: NamedShape): Printed => definitions.input(named);

export function assemble({ schema, references: direct }: Printed, show: (named: NamedShape) => Printed): JsonSchema {
  const references = new Set(direct);
  const entries: [string, JsonSchema][] = [];
  // A set's iterator also meets what is added on the way.
  for (const named of references) {
    const printed = show(named);
    entries.push([named.name, printed.schema]);
    for (const reference of printed.references) references.add(reference);
  }
  return entries.length > 0 ? { ...schema, $defs: Object.fromEntries(entries) } : schema;
}

function print(root: Shape, side: Side, { typesReferences = false, isProjected = false }): Printed {
  const references = new Set<NamedShape>();
  const isInput = side === 'input';

  function schemaOf(shape: Shape): JsonSchema {
    switch (shape.kind) {
      case 'string':
      case 'id':
        return { type: 'string', ...textRules(shape) };
      case 'otherTypename':
        return { type: 'string' };
      case 'boolean':
        return { type: 'boolean' };
      case 'int':
      case 'float': {
        const { kind, ...bounds } = shape;
        return kind === 'float'
          ? { type: 'number', ...bounds }
          : { type: 'integer', ...(isInput && INT_RANGE), ...bounds };
      }
      case 'enum': {
        const values = { type: 'string', [isInput ? 'enum' : 'examples']: [...shape.values] };
        return described(values, side === 'output' ? undefined : shape.description);
      }
      case 'typename':
        return { type: 'string', ...listed('examples', [...shape.names]) };
      case 'scalar':
        return structuredClone(shape.json);
      case 'list':
        return {
          type: 'array',
          items: schemaOf(shape.item),
          ...(shape.maxItems !== undefined && { maxItems: shape.maxItems }),
        };
      // Null is an option, since some clients refuse a list of types.
      case 'nullable':
        return { anyOf: [schemaOf(shape.inner), { type: 'null' }] };
      case 'knownMembers':
        return { anyOf: [schemaOf(shape.inner), { type: 'object' }] };
      case 'input': {
        const closed = { ...objectOf(shape.fields, true), additionalProperties: false };
        return described({ ...closed, ...(shape.oneOf && { minProperties: 1, maxProperties: 1 }) }, shape.description);
      }
      case 'object': {
        const { fields, fragments = [], branches = [] } = shape;
        const common = { ...objectOf(fields, false), ...listed('allOf', fragments.map(schemaOf)) };
        return branches.length > 0 ? { ...common, anyOf: [...branches.map(schemaOf), { type: 'object' }] } : common;
      }
      case 'named': {
        references.add(shape);
        const type = typesReferences ? typeOf(resolved(shape)) : undefined;
        return { $ref: pointerTo(shape), ...(typeof type === 'string' && { type }) };
      }
    }
  }

  function objectOf(fields: Record<string, Field>, listsNone: boolean): JsonSchema {
    const entries = Object.entries(fields);
    const properties = entries.map(([key, { shape, description }]) => [key, described(schemaOf(shape), description)]);
    return {
      type: 'object',
      ...((listsNone || entries.length > 0) && { properties: Object.fromEntries(properties) }),
      ...listed(
        'required',
        entries.flatMap(([key, { optional }]) => (optional || isProjected ? [] : key)),
      ),
    };
  }

  return { schema: schemaOf(root), references };
}

export function textRules({ kind: _, pattern, ...rules }: TextShape): JsonSchema {
  return pattern ? { ...rules, pattern: pattern.source } : rules;
}

function typeOf(shape: Shape): unknown {
  return shape.kind === 'scalar' ? shape.json.type : shape.kind === 'enum' ? 'string' : 'object';
}

function described(schema: JsonSchema, description: string | undefined): JsonSchema {
  return description === undefined ? schema : { ...schema, description };
}

function listed(keyword: string, items: unknown[]): JsonSchema {
  return items.length > 0 ? { [keyword]: items } : {};
}

function deepFreeze(value: unknown): void {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
}
