// Draws input types and variables, and values that they take.
import fc from 'fast-check';

/** `nonNull` has one entry for the item, then one for each list around it. */
export interface InputField {
  name: string;
  named: string;
  nonNull: boolean[];
  description: string;
}

export interface InputType {
  name: string;
  isOneOf: boolean;
  description: string;
  fields: InputField[];
}

export interface InputModel {
  types: InputType[];
  variables: InputField[];
}

const LONG_ENUM = Array.from({ length: 60 }, (_, index) => `COUNTRY_${index}`);

export const SCALAR_SCHEMAS = {
  Json: 'z.json()',
  Day: 'z.iso.date()',
  Point: { type: 'object', properties: { x: { type: ['number', 'null'] } }, required: ['x'] },
};

const LEAVES: Record<string, fc.Arbitrary<unknown>> = {
  Int: fc.integer(),
  Float: fc.integer().map((number) => number / 8),
  String: fc.constantFrom('', 'null', 'Москва'),
  Boolean: fc.boolean(),
  ID: fc.constant('7'),
  Order: fc.constantFrom('ASC', 'DESC'),
  Country: fc.constantFrom(...LONG_ENUM),
  Json: fc.constantFrom(1, 'text', [null], { kept: null }, { __json: 'null' }, {}),
  Day: fc.constant('2030-01-31'),
  Point: fc.constantFrom({ x: 1.5 }, { x: null }),
  Unmapped: fc.constantFrom<unknown>('text', 1, true, [1, null], { a: {} }),
};

const NAMES = ['id', 'and', 'not', 'type', 'description', 'properties', 'required', 'anyOf', 'items', 'constructor'];

const description = fc
  .tuple(fc.constantFrom('word ', 'слово 🙂 ', '"\\\n'), fc.constantFrom(0, 0, 3, 30, 150))
  .map(([word, count]) => word.repeat(count));

function fields(typeNames: string[]): fc.Arbitrary<InputField[]> {
  const field = fc.record({
    name: fc.oneof(
      fc.constantFrom(...NAMES),
      fc.nat(30).map((index) => `aFieldWithALongName${index}`),
    ),
    named: fc.oneof(fc.constantFrom(...Object.keys(LEAVES)), fc.constantFrom(...typeNames)),
    nonNull: fc.oneof(fc.tuple(fc.boolean()), fc.array(fc.boolean(), { minLength: 1, maxLength: 3 })),
    description,
  });
  return fc.uniqueArray(field, { selector: ({ name }) => name, minLength: 1, maxLength: 9 });
}

const optional = (field: InputField): InputField => ({ ...field, nonNull: [...field.nonNull.slice(0, -1), false] });

export const inputModel: fc.Arbitrary<InputModel> = fc.integer({ min: 1, max: 12 }).chain((count) => {
  const names = Array.from({ length: count }, (_, index) => `Input${index}`);
  const type = (name: string, index: number) =>
    fc.record({ isOneOf: fc.constantFrom(false, false, true), description, fields: fields(names) }).map((drawn) => {
      // Only a later type may be required, and a @oneOf has a leaf, so that each type has a finite value.
      const leadsBack = ({ named }: InputField) => names.slice(0, index + 1).includes(named);
      const settled = drawn.fields.map((field) => (drawn.isOneOf || leadsBack(field) ? optional(field) : field));
      const leaf = { name: 'leaf', named: 'Int', nonNull: [false], description: '' };
      return { ...drawn, name, fields: drawn.isOneOf ? [leaf, ...settled] : settled };
    });
  return fc.record({ types: fc.tuple(...names.map(type)), variables: fields(names) });
});

function printType({ named, nonNull }: InputField): string {
  return nonNull.reduce((inner, bang, level) => (level > 0 ? `[${inner}]` : inner) + (bang ? '!' : ''), named);
}

const described = ({ description }: { description: string }) => (description ? `${JSON.stringify(description)} ` : '');

const printFields = (list: InputField[]) => list.map((it) => `${described(it)}${it.name}: ${printType(it)}`).join('\n');

/** A schema, and the query `run`, which passes each variable to the field of that name. */
export function printInputModel({ types, variables }: InputModel): { schema: string; operations: string } {
  const printInput = (type: InputType) =>
    `${described(type)}input ${type.name} ${type.isOneOf ? '@oneOf' : ''} { ${printFields(type.fields)} }`;
  const schema = [
    'scalar Json scalar Day scalar Point scalar Unmapped',
    `"Which way" enum Order { ASC "Largest first" DESC } enum Country { ${LONG_ENUM.join(' ')} }`,
    ...types.map(printInput),
    `type Query { "Runs it" run(${printFields(variables)}): Int }`,
  ];
  const declared = variables.map((it) => `$${it.name}: ${printType(it)}`);
  const passed = variables.map(({ name }) => `${name}: $${name}`);
  return { schema: schema.join('\n'), operations: `query run(${declared.join(', ')}) { run(${passed.join(', ')}) }` };
}

/** Below this depth a value has only what it must. */
const FREE_DEPTH = 4;

export function validVariables({ types, variables }: InputModel): fc.Arbitrary<Record<string, unknown>> {
  const byName = new Map(types.map((type) => [type.name, type]));
  const lazily = <T>(make: () => fc.Arbitrary<T>) => fc.constant(0).chain(make);

  function object(list: InputField[], depth: number): fc.Arbitrary<Record<string, unknown>> {
    const requiredKeys = list.filter(({ nonNull }) => nonNull.at(-1)).map(({ name }) => name);
    const present = list.filter(({ name }) => depth < FREE_DEPTH || requiredKeys.includes(name));
    const model = Object.fromEntries(present.map((it) => [it.name, value(it.named, it.nonNull, depth)]));
    return fc.record(model, { requiredKeys, noNullPrototype: true });
  }

  function value(named: string, nonNull: boolean[], depth: number): fc.Arbitrary<unknown> {
    const present = lazily<unknown>(() => {
      const type = byName.get(named);
      const maxLength = depth < FREE_DEPTH ? 2 : 0;
      if (nonNull.length > 1) return fc.array(value(named, nonNull.slice(0, -1), depth + 1), { maxLength });
      if (!type) return LEAVES[named] as fc.Arbitrary<unknown>;
      if (!type.isOneOf) return object(type.fields, depth + 1);
      const choices = depth < FREE_DEPTH ? type.fields : type.fields.slice(0, 1);
      const only = (it: InputField) => object([{ ...it, nonNull: [...it.nonNull.slice(0, -1), true] }], depth + 1);
      return fc.oneof(...choices.map(only));
    });
    return nonNull.at(-1) ? present : fc.option(present, { freq: 3 });
  }

  return object(variables, 0);
}
