import { buildSchema } from 'graphql';
import { aiSdkTools } from 'graphql-codegen-mcp/agents';
import { explorerTools } from 'graphql-codegen-mcp/explore';
import { expect, test } from 'vitest';
import { generate } from '../support/codegen.js';
import { compileJsonSchema } from '../support/json-schema.js';
import { connect, failure, MODERN } from './clients.js';
import { startServer } from './servers.js';
import { generateShop } from './shop.js';

const values = [...Array.from({ length: 300 }, (_, n) => `C${n}`), 'de_AT'];
const meaning = (value: string): string => (value === 'de_AT' ? 'German (Austria)' : `The language with code ${value}`);
const schema = `
  enum Language { ${values.map((value) => `"${meaning(value)}" ${value}`).join(' ')} }
  type Query { greet(in: Language!): Language }`;
const generateWith = (config: Record<string, unknown>) =>
  generate({ schema, operations: 'query greet($in: Language!) { greet(in: $in) }', config });
const { tools } = await generateWith({});

test('a listed schema shows a few values and refuses none, and a call is checked against all', async () => {
  const client = await connect(MODERN, (await startServer({ tools })).url);
  const [listed] = (await client.listTools()).tools;
  expect(JSON.stringify(listed)).toContain('Language, 12 of 301 values: C0, ');
  expect(JSON.stringify(listed)).not.toContain('de_AT');
  const accepts = compileJsonSchema(listed?.inputSchema as never);
  expect(
    values.filter((value) => !accepts({ in: value }) || tools[0]?.readArguments({ in: value }).problems[0]),
  ).toEqual([]);
  expect(await client.callTool({ name: 'Greet', arguments: { in: 'DE-at' } })).toMatchObject(
    failure('in: expected one of the 301 values of Language, such as "de_AT", '),
  );
});

test('the error for what a value means names that value first', () => {
  expect(tools[0]?.readArguments({ in: 'german' }).problems[0]?.message).toContain('such as "de_AT", ');
});

test('describe_input_type gives all the values, and the meanings of those that match', async () => {
  const client = await connect(MODERN, (await startServer({ tools, discovery: 'search' })).url);
  const text = async (name: string, args: Record<string, unknown>) =>
    JSON.stringify((await client.callTool({ name, arguments: args })).structuredContent);
  expect(await text('describe_tool', { name: 'Greet' })).toMatch(/' \| \.\.\. \/\* describe_input_type shows all 301/);
  expect(await text('describe_input_type', { name: 'Greet' })).not.toContain('de_AT');
  const whole = await text('describe_input_type', { name: 'Language' });
  expect(whole).toMatch(/"C299",.*"de_AT"\],"description":"To see what values mean, give `match`."/);
  expect(await text('describe_input_type', { name: 'Language', match: 'german' })).toContain(
    '"enum":["de_AT"],"description":"1 of its 301 values match.\\nde_AT: German (Austria)"',
  );
});

test('an agent gets describe_input_type too, and only where something is left out', async () => {
  const endpoint = 'http://127.0.0.1/unused';
  const asked = { name: 'Language', match: 'german' };
  const answer = await aiSdkTools({ tools, endpoint }).describe_input_type?.execute(asked, {
    toolCallId: '1',
    messages: [],
  });
  expect(JSON.stringify(answer)).toContain('German (Austria)');
  const whole = (await generateWith({ inputSchemaBudget: false })).tools;
  expect(Object.keys(aiSdkTools({ tools: whole, endpoint }))).toEqual(['Greet']);
});

test("a tool's own schema names no other tool, which the team's server may not have", async () => {
  const { tools: cut } = await generateShop();
  for (const some of [tools, cut]) {
    const listed = JSON.stringify(some.map(({ config, inputJsonSchema }) => [config.description, inputJsonSchema]));
    expect(listed).toContain('not shown');
    expect(listed).not.toContain('describe_');
  }
});

test.each(['openai-strict', 'gemini'])('%s shows it in part too', async (clientProfile) => {
  const client = await connect(
    MODERN,
    (await startServer({ tools: (await generateWith({ clientProfile })).tools })).url,
  );
  const [greet, added] = (await client.listTools()).tools;
  expect(greet?.inputSchema.properties?.in).toEqual({ type: 'string', description: expect.stringContaining('12 of') });
  expect(added?.name).toBe('describe_input_type');
});

test('with no budget it is listed whole', async () => {
  const [tool] = (await generateWith({ inputSchemaBudget: false })).tools;
  expect(tool?.inputJsonSchema).toMatchObject({ properties: { in: { enum: expect.arrayContaining(values) } } });
});

test('the explorer gives it in pages', async () => {
  const client = await connect(MODERN, (await startServer({ tools: explorerTools(buildSchema(schema)) })).url);
  const page = async (offset: number) =>
    (await client.callTool({ name: 'describe_type', arguments: { name: 'Language', offset } })).structuredContent as {
      members: string[];
    };
  const { members } = await page(0);
  expect(members.length).toBeLessThan(values.length);
  expect((await page(members.length)).members.at(-1)).toBe('de_AT # German (Austria)');
});
