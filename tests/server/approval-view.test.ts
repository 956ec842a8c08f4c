// Approval in a view, as the wire has it: each test makes the calls that a host makes for the model and for the view.
import { text } from 'node:stream/consumers';
import type { Client } from '@modelcontextprotocol/client';
import { defineTool, type ServeOptions, type Store } from 'graphql-codegen-mcp/server';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod/v4';
import { VIEW_DATA_KEY, type ViewData } from '../../npm/runtime/result/index.js';
import { startValkey } from '../../scripts/support/valkey.js';
import { generate } from '../support/codegen.js';
import { listen } from '../support/listen.js';
import { CLIENTS, connect, failure, MODERN, toolNames } from './clients.js';
import { notes, startNotesApi } from './notes.js';
import { serverScript, startServer } from './servers.js';

type Approval = NonNullable<ViewData['approval']>;

const options = { mutations: 'allow', confirm: true } as const;
const addMilk = { name: 'Add', arguments: { text: 'milk' } };
const MINUTE = 60_000;

const viewOf = ({ _meta }: { _meta?: Record<string, unknown> | undefined }) => _meta?.[VIEW_DATA_KEY] as ViewData;
const withVerdict = (verdict: string) => ({ _meta: { [VIEW_DATA_KEY]: { verdict } } });
const refusal = (text: string, verdict: string) => ({ ...failure(text), ...withVerdict(verdict) });

async function ask(client: Client, call: Parameters<Client['callTool']>[0] = addMilk): Promise<Approval> {
  return viewOf(await client.callTool(call)).approval as Approval;
}

function answer(client: Client, { message: _, ...approval }: Approval, approve = true) {
  return client.callTool({ name: 'answer_approval', arguments: { ...approval, approve } });
}

async function recall(client: Client, { message: _, ...approval }: Approval): Promise<string | undefined> {
  return viewOf(await client.callTool({ name: 'recall_approval', arguments: approval }))?.verdict;
}

async function metaOf(client: Client): Promise<Record<string, unknown>> {
  return Object.fromEntries((await client.listTools()).tools.map(({ name, _meta }) => [name, _meta]));
}

async function start(more: Partial<ServeOptions> = {}) {
  const server = await startServer({ ...options, ...more });
  return { ...server, client: await connect(MODERN, server.url, { views: true }) };
}

function passMinutes(minutes: number): void {
  vi.setSystemTime(Date.now() + minutes * MINUTE);
  onTestFinished(() => void vi.useRealTimers());
}

const builtIn = { ui: { resourceUri: expect.stringMatching(/^ui:/) } };

describe.each(CLIENTS.flatMap((kind) => ['stdio', 'HTTP'].map((transport) => [kind, transport] as const)))(
  '%s over %s',
  (kind, transport) => {
    test('is asked in a view, even if it has elicitation, and one approval runs the write once', async () => {
      const { url, api } = transport === 'HTTP' ? await startServer(options) : { url: '', api: await startNotesApi() };
      const person = vi.fn();
      const target = url || serverScript({ ...options, endpoint: api.endpoint });
      const client = await connect(kind, target, { views: true, person });
      // To list also makes the client check results against the output schemas.
      const meta = await metaOf(client);
      expect(meta).toMatchObject({ Add: builtIn, Echo: undefined, answer_approval: { ui: { visibility: ['app'] } } });

      const { ui } = meta.Add as { ui: { resourceUri: string } };
      expect((await client.readResource({ uri: ui.resourceUri })).contents).toHaveLength(1);

      const { _meta, ...forModel } = await client.callTool(addMilk);
      const approval = viewOf({ _meta }).approval as Approval;
      expect(approval).toMatchObject({ tool: 'Add', arguments: { text: 'milk' }, message: '' });
      expect(forModel).toMatchObject(failure('has not run.*Do not call it again'));
      expect(JSON.stringify(forModel)).not.toContain(approval.ticket.slice(0, 20));
      expect(api.requests).toEqual([]);

      const applied = { structuredContent: { add: 'milk' }, ...withVerdict('applied') };
      expect(await recall(client, approval)).toBeUndefined();
      expect(await answer(client, approval)).toMatchObject(applied);
      expect(await recall(client, approval)).toBe('applied');
      for (const approve of [true, false])
        expect(await answer(client, approval, approve)).toMatchObject(refusal('twice.*was applied', 'applied'));

      const wipe = await ask(client, { name: 'Wipe' });
      for (const approve of [false, true])
        expect(await answer(client, wipe, approve)).toMatchObject(refusal('did not confirm', 'not-run'));
      expect([api.requests.length, person.mock.calls.length]).toEqual([1, 0]);
    });
  },
);

test('a ticket is for one tool, its arguments and its caller, and the record says who approved', async () => {
  const { url, api, records } = await startServer({ ...options, auth: { verify: (sub) => ({ sub }) } });
  const as = (who: string) => connect(MODERN, url, { views: true, headers: { authorization: `Bearer ${who}` } });
  const [ann, bob] = [await as('ann'), await as('bob')];
  const approval = await ask(ann);
  const beer = { arguments: { text: 'beer' } };
  const changes = [
    beer,
    { ...beer, ticket: approval.ticket.replace('milk', 'beer') },
    { ticket: '' },
    { tool: 'Echo' },
    { tool: 'Wipe', arguments: {}, ticket: approval.ticket.replace(/ .*/, ' {}') },
  ];
  for (const change of changes)
    expect(await answer(ann, { ...approval, ...change })).toMatchObject(failure('not for this call'));
  expect(await answer(bob, approval)).toMatchObject(refusal('not for this call', 'unknown'));
  expect(await ann.callTool({ name: 'answer_approval', arguments: {} })).toMatchObject(failure('ticket'));
  expect(api.requests).toEqual([]);

  records.length = 0;
  await answer(ann, approval);
  expect([await recall(ann, approval), await recall(bob, approval)]).toEqual(['applied', undefined]);
  expect(records).toMatchObject([{ tool: 'Add', write: 'applied', confirmedBy: 'ann', confirmedVia: 'view' }]);
});

test('under search the call tool has the view, and nothing that a model is offered can answer', async () => {
  const { url, client, api } = await start({ discovery: 'search', scripts: true });
  expect(await metaOf(client)).toMatchObject({ call_write_tool: builtIn });
  expect(await toolNames(await connect(MODERN, url))).not.toContain('answer_approval');

  const approval = await ask(client, { name: 'call_write_tool', arguments: addMilk });
  const { message: _, ...given } = { ...approval, approve: true };
  const attempts = {
    call_write_tool: { name: 'answer_approval', arguments: given },
    call_read_tool: { name: 'answer_approval', arguments: given },
    describe_tool: { name: 'answer_approval' },
    run_script: { code: `return await tools.answer_approval(${JSON.stringify(given)})` },
  };
  for (const [name, args] of Object.entries(attempts))
    expect(await client.callTool({ name, arguments: args })).toMatchObject({ isError: true });
  const found = await client.callTool({ name: 'search_tools', arguments: { query: 'answer approval' } });
  expect(JSON.stringify(found)).not.toContain('answer_approval');
  expect(api.requests).toEqual([]);
  expect(await answer(client, approval)).toMatchObject(withVerdict('applied'));
});

test('a set answers only for its own tools', async () => {
  const { url, client } = await start({ toolSets: { adding: ['Add'], reading: ['Echo'] } });
  const adding = await connect(MODERN, `${url}/adding`, { views: true });
  expect(await toolNames(await connect(MODERN, `${url}/reading`, { views: true }))).toEqual(['Echo']);
  await expect(answer(adding, await ask(client, { name: 'Wipe' }))).rejects.toThrow('Wipe not found');
  expect(await answer(adding, await ask(adding))).toMatchObject(withVerdict('applied'));
});

test("a `confirm` function's words are shown, beside the arguments that will run", async () => {
  const handler = vi.fn(() => 'paid');
  const input = { euros: z.number().transform((euros) => euros * 100), to: z.string() };
  const pay = defineTool({ name: 'Pay', description: 'Pays', mutates: true, inputSchema: z.object(input), handler });
  const { client } = await start({
    tools: [...notes.tools, pay],
    confirm: ({ tool, args }) => (tool === 'Pay' ? 'It is\nfinal.' : args.text === 'ask'),
  });
  const approval = await ask(client, { name: 'Pay', arguments: { euros: 2, to: 'Ann' } });
  expect(approval).toMatchObject({ message: 'It is final.', arguments: { euros: 2 } });
  await answer(client, { ...approval, arguments: { to: 'Ann', euros: 2 } });
  expect(handler.mock.calls).toMatchObject([[{ euros: 200 }, {}]]);

  expect(await client.callTool(addMilk)).toMatchObject({ structuredContent: { add: 'milk' } });
  const read = await ask(client, { name: 'Echo', arguments: { text: 'ask' } });
  expect(await answer(client, read)).toMatchObject({ structuredContent: { echo: 'ask' } });
});

test('a reopened view whose arguments no longer pass is not told that nothing was changed', async () => {
  const free = new Set(['noon']);
  const book = defineTool({
    name: 'Book',
    description: 'Books',
    mutates: true,
    inputSchema: { slot: z.string().refine((slot) => free.has(slot), 'is taken') },
    handler: ({ slot }) => String(free.delete(slot)),
  });
  const { client } = await start({ tools: [book] });
  const approval = await ask(client, { name: 'Book', arguments: { slot: 'noon' } });
  expect(await answer(client, approval)).toMatchObject(withVerdict('applied'));
  for (const approve of [true, false])
    expect(await answer(client, approval, approve)).toMatchObject(
      refusal('is taken[^]*may have been applied', 'unknown'),
    );
});

test('an upload is shown by its name and size, and sent whole', async () => {
  const { tools } = await generate({
    schema: 'scalar Upload  type Query { ok: Int }  type Mutation { attach(file: Upload!): Int }',
    operations: 'mutation attach($file: Upload!) { attach(file: $file) }',
    config: { scalarSchemas: { Upload: 'file' } },
  });
  const bodies: string[] = [];
  const endpoint = await listen(async (request, response) => {
    bodies.push(await text(request));
    response.setHeader('content-type', 'application/json').end('{"data":{"attach":1}}');
  });
  const { client } = await start({ tools, endpoint });
  const file = { name: 'a.txt', mimeType: 'text/plain', text: 'all of it' };
  const approval = await ask(client, { name: 'Attach', arguments: { file } });
  expect(approval.arguments).toMatchObject({ file: { name: 'a.txt', bytes: 9 } });
  expect(await answer(client, approval)).toMatchObject(withVerdict('applied'));
  expect(bodies).toEqual([expect.stringContaining(file.text)]);
});

test('a view that the team registered stays, and then elicitation comes first', async () => {
  const _meta = { ui: { resourceUri: 'ui://own' } };
  const own = defineTool({ name: 'Own', description: 'Writes', mutates: true, meta: _meta, handler: () => 'done' });
  const { url, client } = await start({ tools: [own] });
  expect(await metaOf(client)).toMatchObject({ Own: _meta });
  expect(await answer(client, await ask(client, { name: 'Own' }))).toMatchObject({ content: [{ text: 'done' }] });
  const both = await connect(MODERN, url, { views: true, person: () => 'accept' });
  expect(await both.callTool({ name: 'Own' })).toMatchObject({ content: [{ text: 'done' }] });
});

test('a person has half an hour, and a view that is reopened hours later hears the verdict', async () => {
  const { client, api } = await start();
  const [slow, late] = [await ask(client), await ask(client, { name: 'Wipe' })];
  passMinutes(29);
  expect(await answer(client, slow)).toMatchObject(withVerdict('applied'));
  passMinutes(2);
  expect(await answer(client, late)).toMatchObject(refusal('expired, so nothing was done', 'not-run'));
  passMinutes(600);
  expect(await answer(client, slow, false)).toMatchObject(withVerdict('applied'));
  passMinutes(1440);
  expect(await answer(client, slow, false)).toMatchObject(refusal('may have been applied', 'unknown'));
  expect(api.requests).toHaveLength(1);
});

test('with no store, another process neither runs a ticket nor claims that nothing ran', async () => {
  const confirmSecret = crypto.randomUUID();
  const { client, api } = await start({ confirmSecret });
  const other = await start({ confirmSecret, endpoint: api.endpoint });
  const approval = await ask(client);
  await answer(client, approval);
  expect(await answer(other.client, approval)).toMatchObject(refusal('may have been applied', 'unknown'));
  expect(api.requests).toHaveLength(1);
});

describe.each(['one process', 'Valkey', 'a store that only counts'])('with %s', (sharing) => {
  async function deploy() {
    const counts = new Map<string, number>();
    let store: string | Store = { increment: (key) => counts.set(key, (counts.get(key) ?? 0) + 1).get(key) ?? 0 };
    if (sharing === 'Valkey') {
      const valkey = await startValkey();
      onTestFinished(valkey.stop);
      store = valkey.url;
    }
    const shared = { store, confirmSecret: crypto.randomUUID() };
    const { client: here, api } = await start(sharing === 'one process' ? {} : shared);
    const there = sharing === 'one process' ? here : (await start({ ...shared, endpoint: api.endpoint })).client;
    return { here, there, api };
  }

  test('a repeated call runs once, and only a later question, which warns, runs it again', async () => {
    const { here, there, api } = await deploy();
    const heard = sharing === 'a store that only counts' ? 'unknown' : 'applied';
    const [first, second, third, spare] = [await ask(here), await ask(there), await ask(here), await ask(there)];
    await answer(here, spare, false);
    expect(await answer(here, second)).toMatchObject({ structuredContent: { add: 'milk' } });
    expect(await answer(there, second)).toMatchObject(refusal('arrived twice', heard));
    const later = await ask(there);
    const recalled = await Promise.all([spare, first, later].map((approval) => recall(here, approval)));
    expect(recalled).toEqual(['not-run', 'applied', undefined]);
    for (const twin of [first, third]) expect(await answer(there, twin)).toMatchObject(refusal('another view', heard));
    expect(api.requests).toHaveLength(1);

    expect(later.message).toMatch(/same call.*runs it again/);
    expect(await answer(here, later)).toMatchObject({ structuredContent: { add: 'milk' } });

    const wipes = [await ask(here, { name: 'Wipe' }), await ask(there, { name: 'Wipe' })];
    expect(wipes[0]?.message).toBe('');
    await Promise.all(wipes.flatMap((wipe) => [answer(here, wipe), answer(there, wipe)]));
    expect(api.requests.map(({ operationName }) => operationName)).toEqual(['add', 'add', 'wipe']);
  });
});

test('while the store fails, nobody is asked and no approval runs', async () => {
  const counts = new Map<string, number>();
  let failing = /^$/;
  function increment(key: string): number {
    if (failing.test(key)) throw new Error('down');
    return counts.set(key, (counts.get(key) ?? 0) + 1).get(key) ?? 0;
  }
  const { client, api } = await start({ store: { increment }, confirmSecret: crypto.randomUUID() });
  const [first, second] = [await ask(client), await ask(client)];
  failing = /./;
  expect(await client.callTool(addMilk)).toMatchObject(failure('could not keep track'));
  expect(await answer(client, first)).toMatchObject(refusal('could not check', 'unknown'));
  failing = /turn/;
  expect(await answer(client, second)).toMatchObject(refusal('could not keep track', 'not-run'));
  expect(api.requests).toEqual([]);
  failing = /^$/;
  expect(await answer(client, first)).toMatchObject(withVerdict('applied'));
});

test.for(CLIENTS)('`trustClientPrompt` lets %s write only if it cannot be asked, and says so', async (kind) => {
  const { url, client, api, records } = await start({ confirm: ['Add', 'Echo'], trustClientPrompt: true });
  const plain = await connect(kind, url);
  const marked = { 'anthropic/requiresUserInteraction': true };
  expect(await metaOf(plain)).toMatchObject({ Add: marked, Wipe: undefined, Echo: undefined });
  expect(await plain.callTool(addMilk)).toMatchObject({ structuredContent: { add: 'milk' } });
  expect(records).toMatchObject([{ write: 'applied', confirmedVia: 'client-prompt' }]);
  expect(records[0]).not.toHaveProperty('confirmedBy');
  expect(await plain.callTool({ name: 'Echo' })).toMatchObject(failure('cannot ask'));

  const asked = await connect(kind, url, { person: () => 'decline' });
  expect(await metaOf(asked)).toMatchObject({ Add: undefined });
  expect(await asked.callTool(addMilk)).toMatchObject(failure('did not confirm'));
  expect(await client.callTool(addMilk)).toMatchObject(failure('has not run'));
  expect(api.requests).toHaveLength(1);
});
