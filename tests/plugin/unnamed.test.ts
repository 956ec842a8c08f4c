// An operation with no name takes its file's.
import { expect, test } from 'vitest';
import { generate, generateErrors } from '../support/codegen.js';

const schema = 'type Query { a: Int, b: Int } type Mutation { c: Int }';

test('the name is that of the tool, of the operation that is sent, and of its entry in `tools`', async () => {
  const { tools, tool } = await generate({
    schema,
    operations: {
      'graph/pages-query.list.gql': '\uFEFF{ ...A }\r\nfragment A on Query { a }',
      'get_b.graphql': 'query { b }',
      'c.graphql': 'mutation { c }',
      'other.graphql': 'query own { a }',
    },
    config: { skipDocumentsValidation: { ignoreRules: ['LoneAnonymousOperation'] }, tools: { c: { name: 'Save' } } },
  });
  expect(tools.map(({ name }) => name)).toEqual(['Save', 'Get_B', 'Own', 'PagesQueryList']);
  expect(String(tool('PagesQueryList').document)).toMatch(/^query pagesQueryList\b/);
});

test.each([
  [{ '01-a.graphql': '{ a }' }, '`01-a.graphql` gives no valid one'],
  [{ 'données.graphql': '{ a }' }, 'gives no valid one'],
  [{ 'a.graphql': '{ a }\nquery b { b }' }, 'is not the only operation in `a.graphql`'],
  [{ 'x/get-a.graphql': '{ a }', 'y/getA.graphql': '{ b }' }, /two operations are named `getA`.*takes its file's/s],
])('%j is an error', async (operations, message) => {
  const errors = await generateErrors({ schema, operations });
  expect(errors.map(({ text }) => text)).toEqual([expect.stringMatching(message)]);
});
