import { parse, print } from 'graphql';
import { transform } from 'graphql-codegen-mcp';
import { expect, test } from 'vitest';
import { generate, generateErrors } from '../support/codegen.js';
import { generateWith } from '../support/outputs.js';

const schema = `
  scalar Base64 scalar Upload
  type Bank { iban: String!, bic: String }
  type Member { name: String!, bank: Bank, iban: String!, age: Int, photo: Base64 }
  type Problem { message: String! }
  type PayPayload { member: Member, userErrors: [Problem!]! }
  type Query { member: Member, "Tells the salary." salary: Int }
  type Mutation { pay: PayPayload, attach(file: Upload!): Int }`;

const errorOf = async (operations: string, config = {}) =>
  (await generateErrors({ schema, operations, config })).map(({ text }) => text).join('\n');

test('nothing that a model reads names a private field, and the module keeps its type', async () => {
  const operations = `
    query who { salary @private member { ...Names iban @private bank @private { ...Account } } }
    fragment Names on Member { name iban }
    fragment Account on Bank { bic }`;
  const { output, source, warnings } = await generateWith('manifest', {
    schema,
    operations,
    config: { projection: true },
  });
  const {
    tools: [{ operation, ...words }],
  } = JSON.parse(output);
  expect(JSON.stringify(words)).toContain('member{name}');
  expect(JSON.stringify(words)).not.toMatch(/salary|iban|bank|bic/i);
  expect(operation.text).not.toContain('@');
  expect(operation.result.fields.salary.isPrivate).toBe(true);
  // The fragment would show it, so the object is written without the fragment.
  expect(operation.result.fields.member.shape.inner).not.toHaveProperty('fragments');
  expect(source).toContain('salary: number | null');
  expect(mentions(warnings, 'private')).toBe(false);

  const contract = JSON.parse((await generateWith('contract', { schema, operations })).output);
  expect(contract.tools.Who.private).toEqual(['member.bank', 'member.iban', 'salary']);
  expect(JSON.stringify([contract.tools.Who.outputSchema, contract.$defs])).not.toMatch(/salary|iban|bank|bic/i);
});

const mentions = (warnings: { text: string }[], word: string) => warnings.some(({ text }) => text.includes(word));

test.each([
  ['', false],
  ['directive @private on FIELD_DEFINITION', false],
  ['directive @private on FIELD', true],
  ['directive @private on FIELD directive @mcpTool on QUERY', false],
])('with %j in the schema, @private is sent: %s', async (declared, isSent) => {
  const operations = 'query who { member { iban @private age @mcpPrivate photo @mcpFile(mimeType: "image/png") } }';
  const { tools } = await generate({ schema: declared + schema, operations });
  const [file] = transform({ documents: [{ document: parse(operations) }], schema: parse(declared + schema) });
  for (const text of [String(tools[0]?.document), print(file?.document ?? parse('{ a }'))])
    expect(text.match(/@\w+/g)).toEqual(isSent ? ['@private'] : null);
});

test('a file is listed as a reference, and its scalar needs no mapping', async () => {
  const operations = 'query who { member { photo @mcpFile(mimeType: "image/png") } }';
  const { tools, warnings } = await generate({ schema, operations });
  expect(JSON.stringify(tools[0]?.outputJsonSchema)).toContain('A short reference');
  expect(mentions(warnings, 'Base64')).toBe(false);
});

test.each([
  ['{ member { ... @private { name } } }', '`@private` cannot stand here'],
  ['{ member { __typename @private } }', '`__typename` cannot be private'],
  ['{ member { age @mcpFile(mimeType: "image/png") } }', 'needs a field of text'],
  ['{ member { photo @mcpFile } }', '`mimeType` is missing'],
  ['{ member { photo @mcpFile(mimeType: "png") } }', 'a MIME type'],
  ['@mcpTool(view: "page.js") { salary }', 'ends in `.html`'],
  ['@mcpTool(timeoutMs: 0) { salary }', 'milliseconds'],
])('query who %s is refused', async (rest, reason) => {
  expect(await errorOf(`query who ${rest}`)).toContain(reason);
});

test.each(['userErrors @private { message }', 'userErrors { message @private }'])(
  'a verdict cannot read %s',
  async (errors) => {
    expect(await errorOf(`mutation pay { pay { ${errors} } }`)).toContain('is private, but it tells the model');
  },
);

test('Python refuses a tool that has a private field', async () => {
  expect(await errorOf('query who { member { iban @private } }', { emit: 'pydantic' })).toContain('`member.iban`');
});

test('no path is offered to a key that one member marks', async () => {
  const { output } = await generateWith('manifest', {
    schema: 'type A { id: ID, pin: Int } type B { pin: Int } union Any = A | B type Query { any: Any }',
    operations: 'query find { any { ... on A { id pin @private } ... on B { pin } } }',
    config: { projection: true },
  });
  expect(JSON.parse(output).tools[0].projection.description).toMatch(/all of any\{id\}$/);
});

test('an upload is exactly one of the three forms of a file', async () => {
  const operations = 'mutation attach($file: Upload!) { attach(file: $file) }';
  const { tools } = await generate({ schema, operations, config: { scalarSchemas: { Upload: 'file' } } });
  const takes = (file: unknown) => tools[0]?.readArguments({ file }).problems.length === 0;
  const named = { name: 'a.csv', mimeType: 'text/csv' };
  expect([{ ...named, text: 'a' }, { ...named, base64: 'YQ==' }, { path: 'a.csv' }].map(takes)).not.toContain(false);
  expect([named, { ...named, text: 'a', path: 'a.csv' }, 'a'].map(takes)).not.toContain(true);
});

test("a tool's own settings win over the view for all", async () => {
  const operations = `query a @mcpTool(public: true, timeoutMs: 9) { salary }
    query b @mcpTool(view: false) { salary } query c { salary }`;
  const { tools } = await generate({ schema, operations, config: { view: true, tools: { c: { view: 'c.html' } } } });
  expect(tools.map((tool) => [tool.public, tool.timeoutMs, tool.view])).toEqual([
    [true, 9, true],
    [undefined, undefined, undefined],
    [undefined, undefined, 'c.html'],
  ]);
});
