import { toolsFromSchema } from 'graphql-codegen-mcp/explore';
import { expect, test } from 'vitest';
import { connect, MODERN } from './clients.js';
import { notes } from './notes.js';
import { startServer } from './servers.js';

const strict = toolsFromSchema('type Query { note(text: String): String }', { clientProfile: 'openai-strict' });
const plain = [notes.tool('Echo')];

const NULL_CLEARS = 'send null only to clear a value';
const NULL_OMITS =
  'send null for an argument that you have no value for, which leaves it out, and {"__json":"null"} only';

test.each([
  ['default tools', plain, [NULL_CLEARS]],
  ['strict tools', strict, [NULL_OMITS]],
  ['strict tools beside one that is denied', [...strict, notes.tool('Add')], [NULL_OMITS]],
  ['both kinds', [...plain, ...strict], [NULL_CLEARS, NULL_OMITS]],
])('the default instructions for %s say what null does there', async (_, tools, expected) => {
  const instructions = (await connect(MODERN, (await startServer({ tools })).url)).getInstructions() ?? '';
  expect([NULL_CLEARS, NULL_OMITS].filter((advice) => instructions.includes(advice))).toEqual(expected);
});

test.each(['list', 'search'] as const)('the advice holds, with discovery: %s', async (discovery) => {
  const { url, api } = await startServer({ tools: [...plain, ...strict], discovery });
  const client = await connect(MODERN, url);
  for (const [name, text] of [
    ['Echo', null],
    ['Note', null],
    ['Note', { __json: 'null' }],
  ] as const) {
    const direct = { name, arguments: { text } };
    await client.callTool(discovery === 'list' ? direct : { name: 'call_read_tool', arguments: direct });
  }
  expect(api.requests.map(({ variables }) => variables)).toEqual([{ text: null }, {}, { text: null }]);
});
