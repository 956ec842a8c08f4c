// The walk that prints JSON Schema. crate/src/emit/json_schema writes the same, and a test holds the two equal.
import { memoized } from '../../support/index.js';
import { commonFields, resolved } from './objects.js';
import { INT_RANGE } from './problems.js';
import type { Field, InputShape, JsonSchema, NamedShape, Shape, TextShape } from './types.js';

/** A schema, and the shapes that its `$ref`s name, in the order that it has them. */
interface Printed {
  schema: JsonSchema;
  references: Set<NamedShape>;
}

/** A result's schema takes all that `readAnswer` tolerates. */
interface Style {
  isInput?: boolean;
  /** Whether an input's long enums have all their values. */
  isWhole?: boolean;
  /** Whether a result's enums have their descriptions. */
  isDescribed?: boolean;
  /** Such a result may lack any key. */
  isProjected?: boolean | undefined;
}

/** crate/src/emit/json_schema/outputs.rs has the same words. */
const FILE_NOTE = 'A short reference to a file that comes beside the data.';

/** crate/src/emit/json_schema/leaves.rs has the same words. */
const EXCERPT_NOTE = 'The rest are not shown. The error for a wrong value names the nearest.';

const INPUT: Style = { isInput: true };

/** An argument's top level is in place: some clients send a bare `$ref` as text, and some model APIs refuse a `type` beside one. */
export function inputJsonSchema(variables: Shape, isWhole = false): JsonSchema {
  const style = isWhole ? { ...INPUT, isWhole } : INPUT;
  const root = resolved(variables) as InputShape;
  const fields = Object.entries(root.fields).map(([key, field]) => [key, { ...field, shape: inPlace(field.shape) }]);
  const printed = print({ ...root, fields: Object.fromEntries(fields) }, style);
  for (const { shape } of Object.values(root.fields)) {
    const type = shape.kind === 'nullable' ? shape.inner : shape;
    if (type.kind === 'named' && refersToItself(resolved(type))) printed.references.add(type);
  }
  return assemble(printed, style);
}

function inPlace(shape: Shape): Shape {
  return shape.kind === 'nullable' ? { ...shape, inner: resolved(shape.inner) } : resolved(shape);
}

/** Such a scalar's copy needs the definition too. */
function refersToItself(shape: Shape): boolean {
  return shape.kind === 'scalar' && JSON.stringify(shape.json).includes('"$ref":');
}

/** Clients want a root with plain `properties`, so it names no fragment. */
export function outputJsonSchema(result: Shape, style: Style): JsonSchema {
  const root = resolved(result);
  const fields = root.kind === 'object' ? Object.fromEntries(commonFields(root)) : {};
  return { type: 'object', properties: {}, ...assemble(print({ kind: 'object', fields }, style), style) };
}

export const printInputType = (named: NamedShape): Printed => definitionsIn(INPUT)(named);

/** The named types that an input refers to, without going into them. */
export const referencesOf = (input: Shape): Set<NamedShape> => print(input, INPUT).references;

const definitions: Record<string, (named: NamedShape) => Printed> = {};

/** Tools share a definition, so it is frozen: a copy for each would multiply a large API's memory. */
function definitionsIn(style: Style): (named: NamedShape) => Printed {
  const key = JSON.stringify(style);
  definitions[key] ??= memoized((named) => {
    const printed = print(named.resolve(), style);
    deepFreeze(printed.schema);
    return printed;
  });
  return definitions[key];
}

function assemble({ schema, references }: Printed, style: Style): JsonSchema {
  const definitionOf = definitionsIn(style);
  // A set's iterator also meets what is added on the way.
  for (const named of references) for (const inner of definitionOf(named).references) references.add(inner);
  const entries = Array.from(references, (named) => [named.name, definitionOf(named).schema]);
  return entries.length > 0 ? { ...schema, $defs: Object.fromEntries(entries) } : schema;
}

function print(root: Shape, { isInput, isWhole, isDescribed, isProjected }: Style): Printed {
  const references = new Set<NamedShape>();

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
        const { values, description, excerpt } = shape;
        const shown = values.slice(0, isWhole ? undefined : excerpt?.count);
        if (!isInput) return described({ type: 'string', examples: shown }, isDescribed ? description : undefined);
        if (isWhole || !excerpt) return described({ type: 'string', enum: shown }, description);
        // It takes any string, so that no client refuses a value that is not shown.
        const note = `${excerpt.name}, ${shown.length} of ${values.length} values: ${shown.join(', ')}. ${EXCERPT_NOTE}`;
        return { type: 'string', description: note };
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
        const object = { ...objectOf(shape.fields, true), ...(!shape.isOpen && { additionalProperties: false }) };
        return described({ ...object, ...(shape.oneOf && { minProperties: 1, maxProperties: 1 }) }, shape.description);
      }
      case 'object': {
        const { fields, fragments = [], branches = [] } = shape;
        const common = { ...objectOf(fields, false), ...listed('allOf', fragments.map(schemaOf)) };
        return branches.length > 0 ? { ...common, anyOf: [...branches.map(schemaOf), { type: 'object' }] } : common;
      }
      case 'named':
        references.add(shape);
        return { $ref: `#/$defs/${shape.name}` };
    }
  }

  function objectOf(fields: Record<string, Field>, listsNone: boolean): JsonSchema {
    const entries = Object.entries(fields);
    const properties = entries.map(([key, { shape, description, file }]) => [
      key,
      described(schemaOf(shape), file ? FILE_NOTE : description),
    ]);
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

/** For a result. Clients check a `format` by their own rules and a pattern without its flags, and throw away a misfit. */
export function withoutFormats(schema: JsonSchema): JsonSchema {
  return JSON.parse(JSON.stringify(schema), (key, value) =>
    (key === 'format' || key === 'pattern') && typeof value === 'string' ? undefined : value,
  );
}

/** A field's description comes before that of its type. */
function described(schema: JsonSchema, description: string | undefined): JsonSchema {
  if (description === undefined) return schema;
  return { ...schema, description: 'description' in schema ? `${description}\n${schema.description}` : description };
}

function listed(keyword: string, items: unknown[]): JsonSchema {
  return items.length > 0 ? { [keyword]: items } : {};
}

function deepFreeze(value: unknown): void {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
}
