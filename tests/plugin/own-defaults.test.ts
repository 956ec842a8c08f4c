// A model is told of one default only.
import { toolsFromSchema } from 'graphql-codegen-mcp/explore';
import { expect, test } from 'vitest';
import { generate } from '../support/codegen.js';

const schema = `
  type Book { id: ID }
  type Query { books("How many to give. Defaults to 50. At most 250." first: Int, after: String): [Book] }`;

test.each([
  ['Int = 10', { description: 'How many to give. At most 250.\nDefault: 10' }],
  ['Int', { description: 'How many to give. Defaults to 50. At most 250.' }],
])('$first: %s is described with the default that applies', async (type, first) => {
  const operations = `"Lists books." query books($first: ${type}) { books(first: $first) { id } }`;
  const tool = (await generate({ schema, operations })).tool('Books');
  expect(tool.inputJsonSchema).toMatchObject({ properties: { first } });
});

test("a root-field tool's page size is described with its own default", () => {
  const first = { description: 'How many to give. At most 250.\nDefault: 10' };
  expect(toolsFromSchema(schema)[0]?.inputJsonSchema).toMatchObject({ properties: { first } });
});
