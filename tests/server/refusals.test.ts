// What the HTTP door answers when it turns a request away.
import { createHandler, type HandlerOptions } from 'graphql-codegen-mcp/server';
import { expect, test } from 'vitest';
import { SERVER_AUDIENCE, signIn, startProvider } from '../auth/support.js';
import { watchStderr } from '../support/stderr.js';
import { notes, startNotesApi } from './notes.js';
import { eventually } from './servers.js';

const HEADERS = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
const LIST = '{"jsonrpc":"2.0","id":7,"method":"tools/list"}';

async function setUp(options: Pick<HandlerOptions, 'auth'> = {}) {
  watchStderr();
  const api = await startNotesApi();
  const handler = createHandler({ tools: notes.tools, endpoint: api.endpoint, audit: () => {}, ...options });
  const send = (body: string | null, headers = {}, method = 'POST') =>
    handler(new Request('http://localhost/mcp', { method, headers: { ...HEADERS, ...headers }, body }));
  return { api, send };
}

test.each([
  [403, undefined, LIST, { origin: 'https://elsewhere.example' }, 'POST'],
  [405, undefined, null, {}, 'GET'],
  [400, undefined, '{', {}, 'POST'],
  [400, undefined, '{}', {}, 'POST'],
  [400, 7, LIST, { 'mcp-protocol-version': '1999' }, 'POST'],
  [406, 7, LIST, { accept: 'text/html' }, 'POST'],
])("an error has its request's id or none, never null: %i %s %s", async (status, id, body, headers, method) => {
  const response = await (await setUp()).send(body, headers, method);
  expect(response.status).toBe(status);
  expect(await response.json()).toEqual({ jsonrpc: '2.0', id, error: expect.any(Object) });
});

// The unknown parameter makes it the SDK's to answer, on an event stream. Parsed, it counts as 8 MB of 64 MiB.
const LARGE_CALL = JSON.stringify({
  jsonrpc: '2.0',
  id: 1,
  method: 'tools/call',
  params: { name: 'Echo', unknown: 'x'.repeat(4_000_000) },
});

test('large requests share their budget while they run, and no longer, though no answer is read', async () => {
  const { api, send } = await setUp();
  const call = async () => (await send(LARGE_CALL)).status;

  const release = api.hold();
  const statuses = [];
  for (let count = 0; count < 9; count++) statuses.push(await call());
  expect(statuses).toEqual([...Array(8).fill(200), 503]);
  release();
  await eventually(async () => expect(await call()).toBe(200));
});

test("one caller's large requests leave room for another's", async () => {
  const { issuer } = await startProvider();
  const { api, send } = await setUp({ auth: { issuer, audience: SERVER_AUDIENCE } });

  const release = api.hold();
  const statuses = [];
  for (const user of [...Array(7).fill('vera'), 'boris']) {
    statuses.push((await send(LARGE_CALL, { authorization: `Bearer ${await signIn(issuer, user)}` })).status);
  }
  expect(statuses).toEqual([...Array(6).fill(200), 503, 200]);
  release();
});
