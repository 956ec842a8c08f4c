import { buildSchema, getIntrospectionQuery, graphqlSync, printSchema } from 'graphql';
import { expect, test } from 'vitest';
import { schemaFromIntrospection } from './build-schema.js';

const TYPES = 'scalar Json enum State { OPEN } input Paging { size: Int! = 5 }';

/** `given` is an argument of a field and of a directive, and an input field. */
const sdlWith = (given: string) => `
  directive @mark(${given}) on FIELD
  ${TYPES}
  input Where { ${given}, other: Int! = 1 }
  type Query { gates(${given}, where: Where, paging: Paging! = { size: 2 }): Int }`;

function read(sdl: string, change: (key: string, value: { name?: string } | null) => unknown = (_, value) => value) {
  const answer = graphqlSync({ schema: buildSchema(sdl), source: getIntrospectionQuery() });
  return printSchema(schemaFromIntrospection(JSON.parse(JSON.stringify(answer, change))));
}

const printedAs = (defaultValue: unknown) => (_: string, value: { name?: string } | null) =>
  value?.name === 'given' ? { ...value, defaultValue } : value;

test.for<[string, unknown]>([
  ['Paging', '{"page_size":5}'],
  ['Paging', '[object Object]'],
  ['[State!]', '["open"]'],
  ['State', 'open'],
  ['String', 'two words'],
  ['String', 'word'],
  ['String', "'word'"],
  ['String', ''],
  ['Boolean', 'False'],
  ['Int', '9007199254740991'],
  ['Json', '2020-01-01'],
  ['Json', '$now'],
])('a default of %s that comes as %j is left out, and its input stays optional', ([type, printed]) => {
  for (const written of [type, `${type}!`]) {
    const sdl = sdlWith(`given: ${written}`);
    expect(read(sdl, printedAs(printed))).toBe(printSchema(buildSchema(sdlWith(`given: ${type}`))));
  }
});

test.for<[string, unknown, string]>([
  ['Paging!', '{"size":2}', '{ size: 2 }'],
  ['Paging!', { size: 2 }, '{ size: 2 }'],
  ['[State!]!', '["OPEN"]', '[OPEN]'],
  ['State!', '"OPEN"', 'OPEN'],
  ['Boolean!', false, 'false'],
])('a default of %s that comes as the JSON %j is read, and its input keeps its type', ([type, printed, literal]) => {
  const expected = printSchema(buildSchema(sdlWith(`given: ${type} = ${literal}`)));
  expect(read(sdlWith(`given: ${type}`), printedAs(printed))).toBe(expected);
});

test.for(['Paging! = {}', '[State!]! = OPEN', 'String! = ""', 'Boolean! = false', 'Int = null', 'Json! = "a"'])(
  '%s keeps its type and its default',
  (written) => {
    const sdl = sdlWith(`given: ${written}`);
    expect(read(sdl)).toBe(printSchema(buildSchema(sdl)));
  },
);

test('a default that the server fails to print leaves its argument optional, and no other', () => {
  const sdl = 'scalar Json type Query { gates(given: Json! = { a: 1 }, needed: Json!): Int }';
  expect(read(sdl)).toContain('gates(given: Json, needed: Json!): Int');
});
