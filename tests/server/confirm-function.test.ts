import { readFile } from 'node:fs/promises';
import { OperationError } from 'graphql-codegen-mcp/runtime';
import { type CheckedCall, type ConfirmFunction, defineTool, type ServeOptions } from 'graphql-codegen-mcp/server';
import { expect, test, vi } from 'vitest';
import * as z from 'zod';
import { generate } from '../support/codegen.js';
import { CLIENTS, type ClientKind, connect, failure, MODERN } from './clients.js';
import { AddDocument, notes, startNotesApi } from './notes.js';
import { startServer } from './servers.js';

const add = (text: string, name = 'Add') => ({ name, arguments: { text } });
const aboveAmount: ConfirmFunction = ({ tool, args }) =>
  tool === 'Add' && Number(args.text) > 100 && `This pays ${args.text}.`;

async function start(options: Partial<ServeOptions>, kind: ClientKind = MODERN) {
  const server = await startServer({ mutations: 'allow', ...options } as Partial<ServeOptions>);
  const person = vi.fn().mockReturnValue('accept');
  return { ...server, person, client: await connect(kind, server.url, { person, headers: { 'x-user': 'ann' } }) };
}

test.each(CLIENTS)("asks only above an amount, in the team's words and with the arguments, with %s", async (kind) => {
  const confirm = vi.fn(aboveAmount);
  const { client, person, api } = await start({ confirm }, kind);
  await client.callTool(add('100'));
  await client.callTool(add('101'));
  await client.callTool(add('500', 'Echo'));
  person.mockReturnValue('decline');
  expect(await client.callTool(add('102'))).toMatchObject(failure('did not confirm'));

  expect(person.mock.calls).toEqual(
    ['101', '102'].map((n) => [`This pays ${n}.\n\nAllow Add to run with these arguments?\n{\n  "text": "${n}"\n}`]),
  );
  expect(api.requests.map(({ variables }) => variables.text)).toEqual(['100', '101', '500']);
  expect(confirm.mock.calls.map(([{ mutates }]) => mutates)).toEqual([true, true, false, true]);
  expect(confirm.mock.calls[0]?.[0].caller.headers?.get('x-user')).toBe('ann');
});

test('the words cannot hide the arguments, and the function cannot change them', async () => {
  const { client, person, api } = await start({
    confirm({ args }) {
      const words = `Add ${args.text}`;
      args.text = 'other';
      return words;
    },
  });
  const text = `a\u202e\n\n\nb${'c'.repeat(2000)}`;
  await client.callTool(add(text));
  expect(person.mock.calls[0]?.[0]).toMatch(/^Add a\\u\{202e\} bc{992}…\n\nAllow Add to run.*c{2000}/s);
  expect(api.requests).toMatchObject([{ variables: { text } }]);
});

test.each<[string, () => unknown, string]>([
  ['throws', () => JSON.parse('hunter2'), 'hunter2'],
  ['rejects', () => Promise.reject(new TypeError('hunter2')), 'hunter2'],
  ['cannot read a file', () => readFile('/hunter2'), 'hunter2'],
  ['wraps a fault', () => Promise.reject(new Error('hunter2', { cause: 1 })), 'hunter2'],
  ['meets a failed request', () => Promise.reject(Object.assign(new Error('hunter2'), { status: 500 })), 'hunter2'],
  ['gives nothing', () => undefined, 'must give true, false or'],
  ['hangs', () => new Promise(() => {}), 'no answer in 50 ms'],
])('a function that %s refuses the call, and only the log says why', async (_, confirm, reason) => {
  const { client, person, api, records, logged } = await start({ confirm: confirm as ConfirmFunction, timeoutMs: 50 });
  const result = await client.callTool(add('1'));
  expect(result).toMatchObject(failure('nothing was done'));
  expect(JSON.stringify(result)).not.toContain(reason);
  expect(logged()).toContain(reason);
  expect([person.mock.calls, api.requests]).toEqual([[], []]);
  expect(records).toMatchObject([{ outcome: 'denied', write: 'refused' }]);
});

class OverCeiling extends Error {
  override name = 'OverCeiling';
}

test.each([
  new OperationError('denied', 'Ask finance.'),
  new Error('Ask finance.'),
  new OverCeiling('Ask finance.'),
  new RangeError('Ask finance.'),
  'Ask finance.',
])('the reason in %s reaches the model', async (thrown) => {
  const { client } = await start({ confirm: () => Promise.reject(thrown) });
  expect(await client.callTool(add('1'))).toMatchObject(failure('nothing was done: Ask finance.'));
});

test("a handler's execute is no way around the function", async () => {
  const tools = ['Quiet', 'Asking'].map((name) =>
    defineTool({
      name,
      description: 'Adds',
      mutates: true,
      inputSchema: { text: z.string() },
      handler: (args, { execute }) => execute(AddDocument, args),
    }),
  );
  const confirm: ConfirmFunction = (call) => {
    if (call.tool === 'Add' && call.args.text === '9000') throw new Error('Too much');
    return call.tool === 'Asking' || aboveAmount(call);
  };
  const { client, person, api } = await start({ tools, confirm });
  await client.callTool(add('5', 'Quiet'));
  expect(await client.callTool(add('500', 'Quiet'))).toMatchObject(failure('Quiet did not send it'));
  await client.callTool(add('600', 'Asking'));
  expect(await client.callTool(add('9000', 'Asking'))).toMatchObject(
    failure('Add was refused, so nothing was done: Too much'),
  );
  expect(person).toHaveBeenCalledTimes(2);
  expect(api.requests.map(({ variables }) => variables.text)).toEqual(['5', '600']);
});

test("the function and the person see a write's defaults, which are not sent, and no bound variable", async () => {
  const { tools, exports } = await generate({
    schema: 'type Query { a: Int } type Mutation { add(text: String, by: String): String }',
    operations: `mutation add($text: String = "500", $by: String = "nobody" @mcpToolVariable(value: "ann")) {
      add(text: $text, by: $by)
    }`,
  });
  const own = defineTool({
    name: 'Own',
    description: 'Adds',
    mutates: true,
    handler: (_, { execute }) => execute(exports.AddDocument as typeof AddDocument, { text: undefined }),
  });
  const { client, person, api } = await start({ tools: [...tools, own], confirm: aboveAmount });
  await client.callTool({ name: 'Add' });
  await client.callTool(add('5'));
  expect(await client.callTool({ name: 'Own' })).toMatchObject(failure('Own did not send it'));
  expect(person.mock.calls).toEqual([
    ['This pays 500.\n\nAllow Add to run with these arguments?\n{\n  "text": "500"\n}'],
  ]);
  expect(api.requests.map(({ variables }) => variables)).toEqual([{ by: 'ann' }, { text: '5', by: 'ann' }]);
});

test("a group's function and the server's each have their say, by their own names", async () => {
  const { endpoint } = await startNotesApi();
  const { client, person } = await start({
    tools: undefined,
    endpoint: undefined,
    mutations: undefined,
    confirm: ({ tool, args }: CheckedCall) => tool === 'a_Add' && Number(args.text) % 2 === 1 && 'It is odd.',
    groups: [{ prefix: 'a_', tools: notes.tools, endpoint, mutations: 'allow', confirm: aboveAmount }],
  } as never);
  for (const text of ['2', '3', '200', '201']) await client.callTool(add(text, 'a_Add'));
  expect(person.mock.calls.map(([message]) => message.split('\n')[0])).toEqual([
    'It is odd.',
    'This pays 200.',
    'It is odd. This pays 201.',
  ]);
});

test("a script's call that the function would ask about is refused", async () => {
  const { client, api } = await start({ scripts: true, confirm: ({ args }) => args.text === 'private' });
  const code = "await tools.Echo({ text: 'public' }); await tools.Echo({ text: 'private' });";
  expect(await client.callTool({ name: 'run_script', arguments: { code } })).toMatchObject(failure('confirmation'));
  expect(api.requests).toMatchObject([{ variables: { text: 'public' } }]);
});
