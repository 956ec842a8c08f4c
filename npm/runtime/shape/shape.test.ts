import { describe, expect, test } from 'vitest';
import {
  printArgumentLine,
  printSignatures,
  project,
  readAnswer,
  readArguments,
  readStrictArguments,
  type Shape,
} from './index.js';

const int: Shape = { kind: 'int' };
const text: Shape = { kind: 'string' };
const list = (item: Shape): Shape => ({ kind: 'list', item });
const nullable = (inner: Shape): Shape => ({ kind: 'nullable', inner });
const named = (name: string, resolve: () => Shape): Shape => ({ kind: 'named', name, resolve });
const typename = (name: string): Shape => ({ kind: 'typename', names: [name] });

/** A key that ends in `?` is optional. */
const fieldsOf = (shapes: Record<string, Shape>) =>
  Object.fromEntries(
    Object.entries(shapes).map(([key, shape]) => [key.replace('?', ''), { shape, optional: key.endsWith('?') }]),
  );
const input = (shapes: Record<string, Shape>): Shape => ({ kind: 'input', fields: fieldsOf(shapes) });
const object = (shapes: Record<string, Shape>): Shape => ({ kind: 'object', fields: fieldsOf(shapes) });

const filter: Shape = named('Filter', () => input({ 'age?': nullable(int), 'and?': list(filter) }));
const variables = input({ filter, 'names?': list(nullable(text)) });

const pet: Shape = {
  kind: 'object',
  fields: fieldsOf({ id: { kind: 'id' } }),
  discriminator: 'kind',
  branches: [
    object({ kind: typename('Cat'), lives: int }),
    object({ kind: typename('Dog'), owner: object({ name: text, age: int }) }),
  ],
};
const result = object({ total: int, pets: nullable(list(pet)) });
const pets = () => [
  { id: '1', kind: 'Cat', lives: 9 },
  { id: '2', kind: 'Dog', owner: { name: 'Ann', age: 40 } },
];

describe('reading arguments', () => {
  test('copies what it respells, and nothing else', () => {
    const args = Object.freeze({ filter: Object.freeze({ age: '3' }), names: ['a'] });
    const read = readArguments(variables, args, { respell: true });
    expect(read).toEqual({ variables: { filter: { age: 3 }, names: ['a'] }, problems: [] });
    expect(read.variables.names).toBe(args.names);
  });

  const decimal: Shape = { kind: 'scalar', json: { type: 'number' }, zod: (z) => z.number() };

  test.each<[Shape, string, number | undefined]>([
    [int, '1e2', 100],
    [int, ' 2', 2],
    [int, '2.0000000000000000001', undefined],
    [int, '1e-400', undefined],
    [decimal, '19.90', 19.9],
    [decimal, '0.12345678901234567891', undefined],
    [decimal, '9007199254740993', undefined],
    [{ kind: 'float' }, '0.50000000000000000001', 0.5],
  ])('rounds only a Float: %j of %j', (shape, n, meant) => {
    const read = readArguments(input({ n: shape }), { n }, { respell: true });
    expect(read.problems.length > 0 ? undefined : read.variables.n).toBe(meant);
  });

  test('reads JSON text in the openai-strict spelling, where null omits a key', () => {
    const read = (given: object) =>
      readStrictArguments(input({ filter: nullable(filter) }), { filter: JSON.stringify(given) });
    const realNull = { __json: 'null' };
    expect(read({ age: null, and: [{ age: realNull, and: null }] })).toEqual({
      variables: { filter: { and: [{ age: null }] } },
      problems: [],
    });
    expect(read(realNull)).toEqual({ variables: { filter: null }, problems: [] });
    expect(read({ age: { __json: '{' } }).problems.map(({ path }) => path)).toEqual([['filter', 'age', '__json']]);
    const deep = { __json: `${'{"and":['.repeat(2000)}{}${']}'.repeat(2000)}` };
    expect(read(deep).problems).toEqual([{ path: [], message: expect.stringContaining('128') }]);
  });

  test('refuses a __proto__ key in JSON text', () => {
    const { problems } = readArguments(variables, { filter: '{"__proto__":{"age":1}}' }, { respell: true });
    expect(problems).toEqual([{ path: ['filter'], message: expect.stringContaining('unknown key "__proto__"') }]);
  });

  test('gives each problem with its path', () => {
    const { problems } = readArguments(variables, { filter: { and: [{}, { age: '3' }] }, nmaes: [] });
    expect(problems.map(({ path }) => path)).toEqual([['filter', 'and', 1, 'age'], []]);
    expect(problems[1]?.message).toMatch(/nmaes.*names/);
  });

  test('stops after enough problems', () => {
    const { problems } = readArguments(variables, { filter: {}, names: Array(10_000).fill(1) });
    expect(problems.length).toBeGreaterThan(1);
    expect(problems.length).toBeLessThan(1000);
  });

  test.each([
    ['as values', JSON.parse],
    ['as JSON text', String],
  ])('refuses nesting past the limit, %s', (_, spell) => {
    const deep = spell(`${'{"and":['.repeat(2000)}{}${']}'.repeat(2000)}`);
    expect(readArguments(variables, { filter: deep }, { respell: true }).problems).toEqual([
      expect.objectContaining({ message: expect.stringContaining('128') }),
    ]);
  });
});

describe('reading an answer', () => {
  test('checks the branch that the discriminator names', () => {
    const data = { total: 1, pets: [{ id: '1', kind: 'Dog', lives: 9 }] };
    expect(readAnswer(result, data, { tolerant: true }).problems.map(({ path }) => path)).toEqual([
      ['pets', 0, 'owner'],
    ]);
  });

  test('notes one drift for a place, however many items have it', () => {
    const data = () => ({ total: 2, pets: ['1', '2'].map((id) => ({ id, kind: 'Fish' })) });
    expect(readAnswer(result, data(), { tolerant: true })).toMatchObject({ problems: [], drift: [{ path: ['pets'] }] });
    expect(readAnswer(result, data())).toMatchObject({ problems: { length: 2 }, drift: [] });
  });

  test.each([
    ['that lack no key', []],
    ['beside one that selects nothing', [object({})]],
  ])('finds the branch that tolerates a value, among those %s', (_, more) => {
    const id: Shape = { kind: 'id' };
    const branches = [object({ owner: object({ id, name: text }) }), object({ owner: object({ id, login: text }) })];
    const data = { owner: { id: 7, login: 'ann' } };
    const read = readAnswer({ kind: 'object', fields: {}, branches: [...branches, ...more] }, data, { tolerant: true });
    expect(read).toMatchObject({ problems: [], drift: [{ path: ['owner', 'id'] }] });
    expect(data.owner.id).toBe('7');
  });

  test('still checks what all members have in a new one', () => {
    const data = { total: 1, pets: [{ id: false, kind: 'Fish' }] };
    expect(readAnswer(result, data, { tolerant: true }).problems.map(({ path }) => path)).toEqual([['pets', 0, 'id']]);
  });
});

describe('projecting', () => {
  test('keeps the chosen fields through lists, nulls and branches', () => {
    const { apply, problems } = project(result, ['pets.id', 'pets.owner.name']);
    expect(problems).toEqual([]);
    expect(apply({ total: 2, pets: pets() })).toEqual({
      pets: [
        { kind: 'Cat', id: '1' },
        { kind: 'Dog', id: '2', owner: { name: 'Ann' } },
      ],
    });
    expect(apply({ total: 0, pets: null })).toEqual({ pets: null });
  });

  test.each(['pets{id owner{name}}', 'pets { id, owner.name }', 'pets[].id, pets[*].owner.name'])(
    'reads %j',
    (paths) => {
      const { apply, problems } = project(result, [paths]);
      expect(problems).toEqual([]);
      expect(apply({ pets: pets() })).toEqual(project(result, ['pets.id', 'pets.owner.name']).apply({ pets: pets() }));
    },
  );

  test.each(['', 'pets{}', 'pets}', '{', 'pets{{id}}', 'pets[0].id', 'pets{email}'])('refuses %j', (path) => {
    expect(project(result, [path]).problems).not.toEqual([]);
  });

  test('keeps all of a field that is chosen whole', () => {
    expect(project(result, ['pets.id', 'pets']).apply({ total: 2, pets: pets() })).toEqual({ pets: pets() });
  });

  test('lists the valid paths for an unknown one', () => {
    expect(project(result, ['total', 'pets.owner.email']).problems).toEqual([
      { path: [1], message: expect.stringMatching(/pets\.owner\.name.*pets\.owner\.age/) },
    ]);
  });
});

describe('printing signatures', () => {
  const none = input({});
  const find = { name: 'find', variables, result: object({ total: int }) };
  const findLine = 'find(args: { filter: Filter; names?: Array<string | null> }): Promise<{ total: number }>';
  const lineOf = (method: object, maxLength = 1000) =>
    printSignatures([{ name: 'm', variables: none, result: int, ...method }], maxLength).methods[0];

  test('declares a recursive type once, for all the methods', () => {
    expect(printSignatures([find, find], 1000)).toEqual({
      methods: [findLine, findLine],
      types: ['type Filter = { age?: number | null; and?: Filter[] }'],
      isCut: false,
    });
  });

  test('writes branches as a union', () => {
    expect(lineOf({ result: pet })).toBe(
      "m(): Promise<{ id: ID } & ({ kind: 'Cat'; lives: number } | { kind: 'Dog'; owner: { name: string; age: number } })>",
    );
  });

  test('tells apart two types of one name', () => {
    const other = { name: 'other', variables: input({ filter: named('Filter', () => text) }), result: int };
    const { methods, types } = printSignatures([find, other], 1000);
    expect(methods[1]).toBe('other(args: { filter: Filter_other }): Promise<number>');
    expect(types[1]).toBe('type Filter_other = string');
  });

  test('declares once the copies of a type that read alike, at any depth', () => {
    const copy = (leaf: Shape): Shape => {
      const by = named('By', () => leaf);
      const own: Shape = named('Filter', () => input({ by, and: own }));
      return own;
    };
    const given = [int, int, text].map((leaf, index) => ({
      name: `m${index}`,
      variables: input({ filter: copy(leaf) }),
      result: int,
    }));
    expect(printSignatures(given, 1000).types).toEqual([
      'type Filter = { by: By; and: Filter }',
      'type Filter_m2 = { by: By_m2; and: Filter_m2 }',
      'type By = number',
      'type By_m2 = string',
    ]);
  });

  test('notes rules and descriptions, which stay comments', () => {
    const fields = { take: { shape: { kind: 'int', maximum: 50 }, description: 'How */ many' } };
    expect(lineOf({ name: 'a-b', description: 'One\ntwo', variables: { kind: 'input', fields } })).toBe(
      '/** One two */\n"a-b"(args: { take: number /* maximum 50 */ /* How *\\/ many */ }): Promise<number>',
    );
  });

  test('reads a JSON Schema', () => {
    const properties = {
      at: { type: 'string', format: 'date' },
      'a b': { type: 'array', items: { enum: [1, "it's"] } },
    };
    expect(lineOf({ result: { kind: 'scalar', json: { type: 'object', properties, required: ['at'] } } })).toBe(
      `m(): Promise<{ at: string /* format date */; "a b"?: Array<1 | "it's"> }>`,
    );
  });

  test('leaves out the methods and types that pass the budget', () => {
    expect(printSignatures([find, find], findLine.length)).toEqual({ methods: [findLine], types: [], isCut: true });
  });

  test("drops a type's descriptions sooner than the type", () => {
    const fields = { a: { shape: int, description: 'A long note on it' } };
    const method = { name: 'm', variables: input({ by: named('By', () => ({ kind: 'input', fields })) }), result: int };
    expect(printSignatures([method], 100).types).toEqual(['type By = { a: number /* A long note on it */ }']);
    expect(printSignatures([method], 60)).toMatchObject({ types: ['type By = { a: number }'], isCut: false });
  });

  test('shows the top of a method that passes it alone', () => {
    expect(lineOf({ result: object({ owner: object({ name: text, age: int }) }) }, 40)).toBe(
      'm(): Promise<{ owner: object }>',
    );
  });
});

test('a scalar with a list of types keeps its structure in a signature', () => {
  const tags = { type: ['array', 'null'], items: { type: 'string' } };
  const json = { type: ['object', 'null'], properties: { tags }, required: ['tags'] };
  const { methods } = printSignatures([{ name: 'm', variables: input({}), result: { kind: 'scalar', json } }], 1000);
  expect(methods).toEqual(['m(): Promise<{ tags: string[] | null } | null>']);
});

describe('printing arguments on one line', () => {
  const update = input({
    'notify?': { kind: 'boolean' },
    input: named('Update', () => input({ 'name?': nullable(text), id: { kind: 'id' }, 'by?': filter })),
  });

  test.each([
    [10, '(...)'],
    [30, '(input: { id: ID, ... }, ...)'],
    [60, '(input: { id: ID, name?: string, ... }, notify?: boolean)'],
    [90, '(input: { id: ID, name?: string, by?: { age?: int, and?: { ... }[] } }, notify?: boolean)'],
  ])('gives %i characters to what is required, and then to the least deep', (length, line) => {
    expect(printArgumentLine(update, length).line).toBe(line);
  });

  test('keeps the short names of a wide input', () => {
    const wide = input({ input: input({ 'assigneeId?': text, 'templateId?': text, 'title?': text }) });
    expect(printArgumentLine(wide, 45).line).toBe('(input: { title?: string, ... })');
  });

  test('has defaults, maxima, and the first values of a long enum', () => {
    const codes = Array.from({ length: 200 }, (_, index) => `C${index}`);
    const fields = {
      take: { shape: { kind: 'int', maximum: 50 }, optional: true, description: 'How many\nDefault: 20' },
      order: { shape: list({ kind: 'enum', values: ['ASC', 'DESC'] }) },
      code: { shape: { kind: 'enum', values: codes } },
    } as const;
    expect(printArgumentLine({ kind: 'input', fields }, 200).line).toBe(
      "(order: ('ASC' | 'DESC')[], code: 'C0' | 'C1' | ..., take?: int(max 50) = 20)",
    );
  });

  describe('for a list with a sort and a filter', () => {
    const columns = ['id', 'code', 'state', 'total', 'createdAt', 'updatedAt', 'shippingMethod', 'customerLastName'];
    const each = (shape: Shape) => Object.fromEntries(columns.map((column) => [`${column}?`, nullable(shape)]));
    const order = named('Order', () => ({ kind: 'enum', values: ['ASC', 'DESC'] }));
    const operators = named('Operators', () => input({ 'eq?': text, 'contains?': text }));
    const where: Shape = named('Where', () => input({ 'or?': list(where), ...each(operators) }));
    const options = input({ 'sort?': named('Sort', () => input(each(order))), 'filter?': where });

    test('writes a type once for all its keys, and does not open a type inside itself', () => {
      const keys = columns.join('|');
      expect(printArgumentLine(options, 1000).line).toBe(
        `(sort?: { ${keys}?: 'ASC' | 'DESC' }, filter?: { or?: { ... }[], ${keys}?: { eq?: string, contains?: string } })`,
      );
    });

    test('gives the sort a few keys, and the filter the rest of the room', () => {
      expect(printArgumentLine(options, 180).line).toBe(
        `(sort?: { id|code|state|total?: 'ASC' | 'DESC', ... }, filter?: { or?: { ... }[], ${columns.join('|')}?: { eq?: string, ... } })`,
      );
    });

    test('starts with the key that was asked about', () => {
      const topicOf = (key: string) => (key.startsWith('customer') ? 'customer' : undefined);
      expect(printArgumentLine(options, 130).line).not.toContain('customer');
      expect(printArgumentLine(options, 130, topicOf).line).toMatch(/filter\?: { [\w|]*customerLastName\?/);
    });
  });

  test('gives a deprecated argument only the room that is left', () => {
    const old = { shape: text, optional: true, description: 'Filters.\nDeprecated: Use `where`.' };
    const both: Shape = { kind: 'input', fields: { filter: old, ...fieldsOf({ 'where?': input({ 'id?': int }) }) } };
    expect(printArgumentLine(both, 38).line).toBe('(where?: { id?: int }, ...)');
    expect(printArgumentLine(both, 39).line).toBe('(filter?: string, where?: { id?: int })');
  });

  test('never joins required keys, which would read as a choice', () => {
    const place = named('Place', () => input({ city: text }));
    expect(printArgumentLine(input({ trip: input({ from: place, to: place }) }), 200).line).toBe(
      '(trip: { from: { city: string }, to: { city: string } })',
    );
  });

  test('shows all of an enum of middling length, where it fits', () => {
    const values = ['CONFUSED', 'EYES', 'HEART', 'HOORAY', 'LAUGH', 'ROCKET', 'THUMBS_DOWN', 'THUMBS_UP'];
    const reaction = input({ content: { kind: 'enum', values }, 'note?': text });
    expect(printArgumentLine(reaction, 200).line).toContain("'THUMBS_DOWN' | 'THUMBS_UP', note?: string)");
    expect(printArgumentLine(reaction, 80).line).toBe("(content: 'CONFUSED' | 'EYES' | ..., note?: string)");
  });

  test('reads the JSON Schema of a tool with no operation', () => {
    const properties = { at: { type: ['string', 'null'], format: 'date' }, top: { type: 'number', default: 3 } };
    const json = { type: 'object', properties, required: ['at'] };
    expect(printArgumentLine({ kind: 'scalar', json }, 200).line).toBe('(at: string(date), top?: number = 3)');
  });
});
