import { once } from 'node:events';
import { createRuntime } from 'graphql-codegen-mcp/runtime';
import { defineTool, type ServeOptions, type ToolContext } from 'graphql-codegen-mcp/server';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { startBackend } from '../support/backend.js';
import { connect, MODERN } from './clients.js';
import { AddDocument, EchoDocument } from './notes.js';
import { startServer } from './servers.js';

type Execute = ToolContext['execute'];

const ANSWERS: Record<string, unknown> = {
  broken: { data: null, errors: [{ message: 'It broke', path: ['add'] }] },
  partial: { data: { add: 'saved' }, errors: [{ message: 'No mail went out' }] },
  empty: {},
  held: new Promise(() => {}),
};

/** The text of the failure of a tool with this handler, and its audit record. */
async function failureOf(handler: (execute: Execute) => Promise<unknown>, options: Partial<ServeOptions> = {}) {
  const { endpoint } = await startBackend(
    ({ variables }) => ANSWERS[String(variables?.text)] ?? { data: { add: 'saved' } },
  );
  const tool = defineTool({
    name: 'Order',
    description: 'Writes, then fails',
    mutates: true,
    outputSchema: { id: z.string() },
    handler: (_args, { execute }) => handler(execute) as never,
  });
  const { url, records } = await startServer({ tools: [tool], endpoint, mutations: 'allow', ...options });
  const { isError, content } = await (await connect(MODERN, url)).callTool({ name: 'Order' });
  expect(isError).toBe(true);
  return { text: (content as { text: string }[])[0]?.text ?? '', records };
}

const add = (execute: Execute, text = 'ok') => execute(AddDocument, { text });
const fail = () => Promise.reject(new Error('The mail server is down'));

test.each<[string, (execute: Execute) => unknown, string, string]>([
  ['throws', fail, 'The mail server is down', 'error'],
  ['throws at length', () => Promise.reject('x'.repeat(5000)), 'xxx', 'error'],
  ['has a query fail', (execute) => execute(EchoDocument, { text: 'broken' }), 'It broke', 'graphql'],
  ['has a mutation refused before it is sent', (execute) => execute(AddDocument, {}), 'Invalid arguments', 'arguments'],
  ['returns a bad result', () => ({ id: 1 }), 'does not match', 'result'],
  [
    'never ends',
    () => new Promise(() => {}),
    'timed out after 2000 ms. The change may have been applied, or may still be running',
    'timeout',
  ],
])('a tool that %s after a mutation names that mutation', async (_, then, cause, outcome) => {
  const { text, records } = await failureOf((execute) => add(execute).then(() => then(execute)), {
    maxResultBytes: 400,
    timeoutMs: 2000,
  });
  expect(text).toContain(cause);
  expect(text).toContain('Order had sent these mutations:\n- Add was applied\nAnother call');
  expect(text.length).toBeLessThanOrEqual(400);
  expect(records).toMatchObject([
    { outcome, write: { timeout: 'unknown', arguments: 'partial' }[outcome] ?? 'applied' },
  ]);
});

test('each mutation is told by what is known of it', async () => {
  const { text } = await failureOf(
    async (execute) => {
      for (const text of ['ok', 'ok', 'partial', 'broken']) await add(execute, text).catch(() => {});
      add(execute, 'held').catch(() => {});
      return fail();
    },
    { partialData: true },
  );
  expect(text.split('\n').filter((line) => line.startsWith('- '))).toEqual([
    '- Add was applied (2 times)',
    '- Add may have been applied (2 times)',
    '- Add was still under way, and may have been applied',
  ]);
});

test('a tool that sent no mutation says nothing of one', async () => {
  const { text } = await failureOf((execute) => execute(AddDocument, {}).catch(fail));
  expect(text).toBe('The mail server is down');
});

test("a lone mutation's own error is not repeated", async () => {
  const { text } = await failureOf((execute) => add(execute, 'empty'));
  expect(text).toMatch(/^Add failed.*may have been applied/s);
  expect(text).not.toContain('had sent');
});

test('a result that cannot be shown keeps its verdict', async () => {
  const { text, records } = await failureOf((execute) => add(execute).then(() => ({ id: 'x'.repeat(5000) })), {
    maxResultBytes: 400,
  });
  expect(text).toMatch(/^Order was applied: do not repeat it.*over the limit/);
  expect(records).toMatchObject([{ outcome: 'size', write: 'applied' }]);
});

test('a handler that has outlasted the deadline sends nothing more', async () => {
  let late: Promise<unknown> | undefined;
  const { endpoint, requests } = await startBackend(() => ({ data: { add: 'saved' } }));
  const tool = defineTool({
    name: 'Order',
    description: 'Writes too late',
    mutates: true,
    async handler(_args, { execute, signal }) {
      late = once(signal, 'abort')
        .then(() => add(execute))
        .catch((error) => error);
      await late;
      return {};
    },
  });
  const { callTool } = createRuntime({ endpoint, mutations: 'allow', timeoutMs: 50 });
  expect(await callTool(tool, {}, {})).toMatchObject({ isError: true });
  expect(await late).toMatchObject({ kind: 'cancelled', verdict: 'not-run' });
  expect(requests).toEqual([]);
});

test.each([{ said: 'Done' }, 'Done'])('an unconfirmed mutation is noted beside the result %j', async (returned) => {
  const { endpoint } = await startBackend(() => ({ data: { add: '' } }));
  const handler = (_args: unknown, { execute }: ToolContext) => add(execute).then(() => returned);
  const tool = defineTool({ name: 'Order', description: 'Writes', mutates: true, handler });
  const { url, records } = await startServer({ tools: [tool], endpoint, mutations: 'allow' });
  const { isError, content } = await (await connect(MODERN, url)).callTool({ name: 'Order' });
  expect(isError).toBeUndefined();
  expect(JSON.stringify(content)).toMatch(/Add: The API's answer does not confirm the change.*add: is empty/);
  expect(JSON.stringify(content)).toContain('Done');
  expect(records).toMatchObject([{ outcome: 'ok', write: 'unknown' }]);
});
