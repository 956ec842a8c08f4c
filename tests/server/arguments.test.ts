import { defineTool } from 'graphql-codegen-mcp/server';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { CLIENTS, connect, failure, rawRequest } from './clients.js';
import { notes } from './notes.js';
import { startServer } from './servers.js';

const byHand = defineTool({
  name: 'ByHand',
  description: 'Takes a colour, or any JSON',
  inputSchema: { colour: z.enum(['red', 'green']).optional(), text: z.json().optional() },
  handler: () => 'done',
});
const options = { tools: [...notes.tools, byHand], mutations: 'allow', confirm: true } as const;

test.each(CLIENTS)('%s is told each bad path, and the valid keys and values', async (kind) => {
  const client = await connect(kind, (await startServer(options)).url);
  const generated = await client.callTool({ name: 'Echo', arguments: { text: 1, txet: '' } });
  expect(generated).toMatchObject(failure(/text: .*expected string.*txet.*text/s));
  const custom = await client.callTool({ name: 'ByHand', arguments: { colour: 'blue', color: '' } });
  expect(custom).toMatchObject(failure(/colour: .*red.*green.*color.*colour.*text/s));
});

test.each(['Echo', 'Add', 'ByHand'])('arguments of %s that nest 50,000 deep are refused by the limit', async (name) => {
  const { url, api, records } = await startServer(options);
  const request = rawRequest('tools/call', { name, arguments: { text: 'DEEP' } });
  const body = request.body.replace('"DEEP"', '['.repeat(50_000) + ']'.repeat(50_000));
  expect(await (await fetch(url, { ...request, body })).json()).toMatchObject({ result: failure('128') });
  expect(api.requests).toEqual([]);
  expect(records).toMatchObject([{ outcome: 'arguments' }]);
});
