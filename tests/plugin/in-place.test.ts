// Some clients send a bare `$ref` as text, and some model APIs refuse a `type` beside one.
import { expect, test } from 'vitest';
import { generate } from '../support/codegen.js';
import { compileJsonSchema } from '../support/json-schema.js';
import { generatePython, runPython } from '../support/python.js';

const fields = Array.from({ length: 30 }, (_, index) => `"About ${index}" field${index}: Shelf`).join('\n');

const input = {
  schema: `
    "Where it stands" enum Shelf { NEW USED }
    scalar Tree
    input Years { first: Int! }
    input Filter { and: [Filter!], years: Years, ${fields} }
    type Query { books("To search" shelf: Shelf!, years: Years, all: [Shelf!], tree: Tree, a: Filter, b: Filter): Int }`,
  operations: `
    query books($shelf: Shelf!, $years: Years, $all: [Shelf!], $tree: Tree) {
      books(shelf: $shelf, years: $years, all: $all, tree: $tree)
    }
    query twice($a: Filter, $b: Filter) { books(shelf: NEW, a: $a, b: $b) }`,
  config: { scalarSchemas: { Tree: { type: 'array', items: { $ref: '#' } } } },
};

test("an argument's top level is in place, and `$defs` has only what is still referred to", async () => {
  const { inputJsonSchema } = (await generate(input)).tool('Books');
  expect(inputJsonSchema.properties).toMatchObject({
    shelf: { type: 'string', enum: ['NEW', 'USED'], description: 'To search\nWhere it stands' },
    years: { anyOf: [{ type: 'object', required: ['first'] }, { type: 'null' }] },
  });
  expect(JSON.stringify(inputJsonSchema)).toContain('"items":{"$ref":"#/$defs/Shelf"}');
  expect(Object.keys(inputJsonSchema.$defs as object).sort()).toEqual(['Shelf', 'Tree']);
  const isValid = compileJsonSchema(inputJsonSchema);
  expect([[[]], [[1]]].map((tree) => isValid({ shelf: 'NEW', tree }))).toEqual([true, false]);
});

test('so it is under openai-strict', async () => {
  const strict = { ...input, config: { ...input.config, clientProfile: 'openai-strict' } };
  const { inputJsonSchema } = (await generate(strict)).tool('Books');
  expect(inputJsonSchema.properties).toMatchObject({
    shelf: { type: 'string', enum: ['NEW', 'USED'], description: 'To search\nWhere it stands' },
    years: { anyOf: [{ type: 'object', required: ['first'] }, { $ref: '#/$defs/__Null' }, { type: 'null' }] },
  });
  expect(inputJsonSchema.$defs).not.toHaveProperty('Years');
});

test.each([1100, 3000, 7000])('a budget of %i counts each copy, and Python lists the same', async (budget) => {
  const cut = { ...input, config: { ...input.config, inputSchemaBudget: budget } };
  const schemas = (await generate(cut)).tools.map((tool) => tool.inputJsonSchema);
  for (const schema of schemas) expect(JSON.stringify(schema).length).toBeLessThanOrEqual(budget);
  expect(runPython(await generatePython(cut), 'answer = [it.input_schema for it in tools.all_mcp_tools]')).toEqual(
    schemas,
  );
});
