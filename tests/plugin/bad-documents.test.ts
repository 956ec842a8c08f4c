import { expect, test } from 'vitest';
import { generate, generateErrors } from '../support/codegen.js';
import { schema } from './library.js';

/** Each `»` marks where an error belongs, and is not part of the document. */
function withoutMarks(marked: string) {
  const locations = marked.split('\n').flatMap((line, index) => {
    const column = line.indexOf('»') + 1;
    return column > 0 ? [`operations.graphql:${index + 1}:${column}`] : [];
  });
  return { operations: marked.replaceAll('»', ''), locations };
}

const lineOf = (location: string) => location.replace(/:\d+$/, '');

// [the fault, the document, what the error must name]
test.each([
  ['an anonymous query', 'query a { books { id } }\n»query { books { id } }', ['no name', 'not the only']],
  ['a bare selection', 'query a { books { id } }\n  »{ books { id } }', ['no name']],
  ['an unknown field', 'query a {\n  books { »titel }\n}', ['titel', 'Book', 'title']],
  ['a field on a union', 'query a {\n  search(text: "") { »title }\n}', ['title', 'Hit']],
  ['an unknown field after tabs', 'query a {\n\t\tbooks { »titel }\n}', ['titel']],
  ['an unknown field after CRLF', 'query a {\r\n  books {\r\n    »titel } }', ['titel']],
  ['an unknown field after other scripts', 'query a {\n  book(id: "Война 東京") { »titel }\n}', ['titel']],
  ['an object without a selection', 'query a {\n  »books\n}', ['books']],
])('%s is reported at its line and column', async (_, marked, names) => {
  const { operations, locations } = withoutMarks(marked);
  const errors = await generateErrors({ schema, operations });
  expect(errors.map(({ location }) => location)).toEqual(locations);
  for (const name of [...names, 'help: ']) expect(errors[0]?.text).toContain(name);
});

// Here more than one token could fairly take the blame.
test.each([
  [
    'an unknown variable type',
    'query a(\n»$f: BookFiltre\n) { books(filter: $f) { id } }',
    ['BookFiltre', 'BookFilter'],
  ],
  ['an output type as a variable', 'query a(\n»$book: Book\n) { books { id } }', ['Book']],
  ['an unknown type condition', 'query a { books {\n»... on Boook { id }\n} }', ['Boook']],
  ['a fragment on an unknown type', 'query a { books { ...F } }\n»fragment F on Boook { id }', ['Boook']],
  ['an unknown fragment', 'query a { books {\n»...Crad\n} } fragment Card on Book { id }', ['Crad', 'Card']],
  ['a selection on a scalar', 'query a { books {\n»title { id }\n} }', ['title']],
  ['a fragment that spreads itself', 'query a { books { ...F } }\n»fragment F on Book { sequel { ...F } }', ['F']],
  ['a mistyped @mcpTool', 'query a\n»@mcpTol { books { id } }', ['mcpTol', '@mcpTool']],
  ['@mcpTool in the wrong case', 'query a\n»@mcptool { books { id } }', ['mcptool', '@mcpTool']],
  [
    'a mistyped @mcpToolVariable',
    'query a(\n$id: ID! »@mcpToolVariabel(description: "a")\n) { book(id: $id) { id } }',
    ['mcpToolVariabel', '@mcpToolVariable'],
  ],
  ['@include twice', 'query a { books @include(if: true)\n»@include(if: true) { id } }', ['@include', 'repeated']],
  ['@skip on an operation', 'query a\n»@skip(if: true) { books { id } }', ['@skip', 'FRAGMENT_SPREAD']],
  ['@mcpTool on a field', 'query a {\nbooks »@mcpTool { id } }', ['mcpTool']],
  ['a mistyped argument', 'query a @mcpTool(\n»descripton: "a") { books { id } }', ['descripton', 'description']],
  ['an argument of the wrong type', 'query a @mcpTool(\n»exclude: "yes") { books { id } }', ['exclude']],
  ['a variable as an argument', 'query a($id: ID!) @mcpTool(\n»title: $id) { book(id: $id) { id } }', ['title']],
  ['a tool name with a space', '\nquery a @mcpTool(»name: "all books") { books { id } }', ['all books']],
])('%s is reported on its line', async (_, marked, names) => {
  const { operations, locations } = withoutMarks(marked);
  const errors = await generateErrors({ schema, operations });
  expect(errors.map(({ location }) => lineOf(location))).toEqual(locations.map(lineOf));
  for (const name of [...names, 'help: ']) expect(errors[0]?.text).toContain(name);
});

test('a cycle of fragments names each of them', async () => {
  const operations = `
    query a { books { ...First } }
    fragment First on Book { ...Second }
    fragment Second on Book { sequel { ...Third } }
    fragment Third on Book { ... on Book { ...First } }
  `;
  const [error] = await generateErrors({ schema, operations });
  expect(error?.location).toMatch(/^operations\.graphql:[345]:\d+$/);
  for (const name of ['First', 'Second', 'Third', 'help: ']) expect(error?.text).toContain(name);
});

test('a mutation against a schema without mutations is an error', async () => {
  const errors = await generateErrors({ schema: 'type Query { count: Int }', operations: 'mutation reset { reset }' });
  expect(errors).toMatchObject([
    { location: expect.stringMatching(/:1:\d+$/), text: expect.stringMatching(/mutation/i) },
  ]);
});

test.each([
  ['two operations with one name', 'query find { books { id } }', 'query find { books { title } }', 'find'],
  ['two names that become one', 'query findAll { books { id } }', 'query FindAll { books { id } }', 'FindAll'],
  ['a query and a mutation', 'query add { books { id } }', 'mutation add { addBook(title: "") { id } }', 'add'],
  [
    'a tool renamed to another',
    'query find { books { id } }',
    'query b @mcpTool(name: "Find") { books { id } }',
    'Find',
  ],
  [
    'two different fragments with one name',
    'fragment Card on Book { id } query a { books { ...Card } }',
    'fragment Card on Book { title }',
    'Card',
  ],
])('a clash between %s shows both places', async (_, first, second, name) => {
  const errors = await generateErrors({ schema, operations: { 'a.graphql': first, 'b.graphql': `\n\n${second}` } });
  const text = errors.map((error) => error.text).join('\n');
  for (const part of [/a\.graphql:1:\d+/, /b\.graphql:3:\d+/, new RegExp(name, 'i'), /help: /]) {
    expect(text).toMatch(part);
  }
});

test('an error in a gql tag is placed in the file that holds the tag', async () => {
  const code = [
    "import gql from 'graphql-tag';",
    '',
    'export const find = gql`',
    '  query find {',
    '    books { titel }',
  ];
  const errors = await generateErrors({ schema, operations: { 'books.ts': [...code, '  }', '`;'].join('\n') } });
  expect(errors.map(({ location }) => location)).toEqual(['books.ts:5:13']);
});

test('a fault in a shared fragment is reported once', async () => {
  const operations = 'query a { books { ...F } } query b { books { ...F } }\nfragment F on Book { titel }';
  const errors = await generateErrors({ schema, operations });
  expect(errors.map(({ location }) => location)).toEqual(['operations.graphql:2:22']);
});

test('one run reports every problem in every file and in the config, each with help', async () => {
  const errors = await generateErrors({
    schema,
    operations: {
      'a.graphql': 'query first {\n  books { titel }\n  boook\n}\nquery second @mcpTol { books { id } }',
      'b.graphql': '{ books { id } }\nquery third { books { ...Loop } }\nfragment Loop on Book { ...Loop }',
    },
    config: { futureProof: 'yes', scalarSchemas: { ID: 'z.string(' }, tools: { frist: {} } },
  });
  expect(errors.map(({ location }) => lineOf(location)).sort()).toEqual([
    'a.graphql:2',
    'a.graphql:3',
    'a.graphql:5',
    'b.graphql:1',
    'b.graphql:3',
    'config.futureProof',
    'config.scalarSchemas.ID',
    'config.tools.frist',
  ]);
  for (const { text } of errors) expect(text).toMatch(/\n {2}help: \S/);
});

test.each([
  ['no documents', { operations: {} }],
  ['only fragments', { operations: 'fragment Card on Book { id }' }],
  ['a glob that matches nothing', { operations: {}, host: { documents: 'none/*.graphql', ignoreNoDocuments: true } }],
])('having %s is an error that points to the documents setting', async (_, input) => {
  const errors = await generateErrors({ schema, ...input });
  expect(errors).toMatchObject([{ text: expect.stringMatching(/operation.*documents/s) }]);
});

test("mistyped directives are caught with the host's validation on, which lets them through", async () => {
  const operations = 'query a @mcpTol { books { id } }';
  await expect(generate({ schema, operations })).rejects.toThrow(/operations\.graphql:1:\d+: error: .*mcpTol/);
});

test('a failed run leaves the next one unharmed', async () => {
  await generateErrors({ schema, operations: 'query a { books { ...Missing } }' });
  expect((await generate({ schema, operations: 'query a { books { id } }' })).toolNames).toEqual(['A']);
});
