import { expect, test } from 'vitest';
import { runCodegenCli } from '../support/cli.js';
import { generate, generateErrors, type Input } from '../support/codegen.js';
import { createProject } from '../support/project.js';
import { schema } from './library.js';

const excerptOf = (text = '') => text.split('\n').filter((line) => /^ +\d* \|/.test(line));

async function excerpt(operations: Input['operations']): Promise<string[]> {
  const [error] = await generateErrors({ schema, operations });
  return excerptOf(error?.text);
}

test('an error shows its line between the message and the help', async () => {
  const [error] = await generateErrors({
    schema,
    operations: `${'\n'.repeat(8)}query a {\n  books { name: titel }\n}`,
  });
  expect(error?.text.split('\n').slice(1, 5)).toEqual([
    '     |',
    '  10 |   books { name: titel }',
    '     |           ^^^^^^^^^^^',
    '  help: did you mean `title`?',
  ]);
});

test('a warning shows its line', async () => {
  const { warnings } = await generate({ schema, operations: 'query a($spare: [ID!]) { books { id } }' });
  expect(excerptOf(warnings[0]?.text)).toEqual([
    '    |',
    '  1 | query a($spare: [ID!]) { books { id } }',
    '    |         ^^^^^^^^^^^^^',
  ]);
});

// [the case, the document, the line as it is shown, how many columns come before `titel`]
test.each([
  ['tabs', 'query a {\n\tbooks {\ttitel } }', '    books {    titel } }', 15],
  ['wide characters', 'query a {\nbook(id: "東京🙂") { titel } }', 'book(id: "東京🙂") { titel } }', 21],
  ['combining marks', 'query a {\nbook(id: "e\u0301") { titel } }', 'book(id: "e\u0301") { titel } }', 16],
  ['controls', 'query a {\nbook(id: "\u001b[2J\u202e") { titel } }', 'book(id: "\ufffd[2J\ufffd") { titel } }', 20],
  ['CRLF', 'query a {\r\nbooks { titel }\r\n}', 'books { titel }', 8],
  [
    'a very long line',
    `query a {\nbooks { ${'id '.repeat(50_000)}titel${' id'.repeat(50_000)} } }`,
    `...${'id '.repeat(20)}titel${' id'.repeat(25)}...`,
    63,
  ],
])('the marks stay under the span with %s', async (_, operations, line, columns) => {
  expect(await excerpt(operations)).toEqual(['    |', `  2 | ${line}`, `    | ${' '.repeat(columns)}^^^^^`]);
});

test('a byte order mark is not a column', async () => {
  const line = 'query a { bookz { id } }';
  expect((await excerpt(`\ufeff${line}`)).slice(1)).toEqual([`  1 | ${line}`, '    |           ^^^^^']);
});

test('a gql tag shows the line of its file', async () => {
  const code = [
    "import gql from 'graphql-tag';",
    'export const first = gql`query a { books { id } }`;',
    'export const second = gql`query b { books { titel } }`;',
  ];
  expect((await excerpt({ 'queries.ts': code.join('\n') })).slice(1)).toEqual([
    `  3 | ${code[2]}`,
    `    | ${' '.repeat(44)}^^^^^`,
  ]);
});

test('a message quotes control characters as escapes', async () => {
  const config = { tools: { 'a\u001b[2J\rb': {} } };
  const [error] = await generateErrors({ schema, operations: 'query a { books { id } }', config });
  expect(error?.text).toContain('a\\u{1b}[2J\\rb');
  expect(error?.text.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

test('the codegen command keeps the marks in line', async () => {
  const project = createProject({
    'schema.graphql': schema,
    'a.graphql': 'query a {\n  books @mcpTol { id }\n}',
    'codegen.yml':
      'schema: schema.graphql\ndocuments: a.graphql\ngenerates: { tools.ts: { plugins: [graphql-codegen-mcp] } }',
  });
  const lines = JSON.stringify(await runCodegenCli(project)).split('\\n');
  const at = lines.findIndex((line) => line.includes('2 |   books'));
  expect(lines[at + 1]?.indexOf('^^^^^^^')).toBe(lines[at]?.indexOf('@mcpTol'));
  expect(at).toBeGreaterThan(0);
});
