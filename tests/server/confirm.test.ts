import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { APPROVAL, CLIENTS, connect, failure, MODERN, rawResult } from './clients.js';
import { startNotesApi } from './notes.js';
import { eventually, serverScript, startServer } from './servers.js';

const options = { mutations: 'allow', confirm: true } as const;
const addMilk = { name: 'Add', arguments: { text: 'milk' } };

describe.each(CLIENTS.flatMap((kind) => ['stdio', 'HTTP'].map((transport) => [kind, transport] as const)))(
  '%s over %s',
  (kind, transport) => {
    async function start() {
      if (transport === 'HTTP') return startServer(options).then(({ url, api }) => ({ target: url, api }));
      const api = await startNotesApi();
      return { target: serverScript({ ...options, endpoint: api.endpoint }), api };
    }

    test('asks once, showing the arguments, and runs only what was accepted', async () => {
      const { target, api } = await start();
      const person = vi.fn();
      const client = await connect(kind, target, { person });

      for (const answer of ['decline', 'cancel']) {
        person.mockReturnValue(answer);
        expect(await client.callTool(addMilk)).toMatchObject(failure('did not confirm'));
      }
      expect(api.requests).toEqual([]);

      person.mockClear().mockReturnValue('accept');
      expect(await client.callTool(addMilk)).toMatchObject({ structuredContent: { add: 'milk' } });
      expect(await client.callTool({ name: 'Add', arguments: { text: 1 } })).toMatchObject(failure('expected string'));
      await client.callTool({ name: 'Echo' });
      expect(person.mock.calls).toEqual([[expect.stringMatching(/Add.*"text": "milk"/s)]]);
      expect(api.requests).toMatchObject([{ operationName: 'add' }, { operationName: 'echo' }]);
    });

    test('refuses a client with no elicitation', async () => {
      const { target, api } = await start();
      expect(await (await connect(kind, target)).callTool(addMilk)).toMatchObject(failure('cannot ask'));
      expect(api.requests).toEqual([]);
    });
  },
);

test('a list asks only about its tools, and a call leaves one audit record', async () => {
  const { url, records } = await startServer({ mutations: 'allow', confirm: ['Wipe'] });
  const person = vi.fn().mockReturnValueOnce('accept').mockReturnValue('decline');
  const client = await connect(MODERN, url, { person });
  for (const name of ['Wipe', 'Wipe']) await client.callTool({ name });
  await client.callTool(addMilk);
  expect(person).toHaveBeenCalledTimes(2);
  expect(records).toMatchObject([{ outcome: 'ok' }, { outcome: 'denied' }, { tool: 'Add', outcome: 'ok' }]);
});

test('the question shows characters that would hide or reorder text', async () => {
  const person = vi.fn().mockReturnValue('decline');
  const client = await connect(MODERN, (await startServer(options)).url, { person });
  await client.callTool({ name: 'Add', arguments: { text: 'a\u202eb' } });
  expect(person).toHaveBeenCalledWith(expect.stringContaining('a\\u{202e}b'));
});

describe('an answer', () => {
  const inputResponses = { confirm: APPROVAL };
  const call = (url: string, params: Record<string, unknown>) => rawResult(url, 'tools/call', params);

  test('counts once, and only for the tool and arguments that were shown', async () => {
    const { url, api } = await startServer({ mutations: 'allow', confirm: ['Add', 'Echo'] });
    const { requestState } = await call(url, addMilk);
    const answered = { ...addMilk, inputResponses, requestState };

    expect(await call(url, { ...addMilk, inputResponses })).toMatchObject({ resultType: 'input_required' });
    for (const change of [{ arguments: { text: 'rum' } }, { name: 'Echo' }, { requestState: 'made up' }]) {
      expect(await call(url, { ...answered, ...change })).toMatchObject(failure('not for this call'));
    }
    expect(api.requests).toEqual([]);
    expect(await call(url, answered)).toMatchObject({ structuredContent: { add: 'milk' } });
    expect(await call(url, answered)).toMatchObject(
      failure('already ended. The change was applied: do not repeat it.'),
    );
    expect(api.requests).toHaveLength(1);
  });

  async function answeredAt(url: string, confirm: object = APPROVAL) {
    return { ...addMilk, inputResponses: { confirm }, requestState: (await call(url, addMilk)).requestState };
  }

  test('is asked for in a required field, and is a yes only if that is true', async () => {
    const { url, api } = await startServer(options);
    const requestedSchema = { properties: { approve: { type: 'boolean' } }, required: ['approve'] };
    expect(await call(url, addMilk)).toMatchObject({ inputRequests: { confirm: { params: { requestedSchema } } } });

    const contents = [undefined, {}, { approve: false }, { approve: 'false' }, { other: true }];
    for (const answer of [
      ...contents.map((content) => ({ action: 'accept', content })),
      { ...APPROVAL, action: 'decline' },
    ]) {
      const answered = await answeredAt(url, answer);
      expect(await call(url, answered)).toMatchObject(failure('did not confirm'));
      expect(await call(url, { ...answered, inputResponses })).toMatchObject(failure('did not confirm'));
    }
    expect(api.requests).toEqual([]);
  });

  test('that arrives twice at once runs once, and the copy is told that it is running', async () => {
    const { url, api } = await startServer(options);
    const answered = await answeredAt(url);
    const release = api.hold();
    const copies = [call(url, answered), call(url, answered)];
    expect(await Promise.race(copies)).toMatchObject(failure('still be running.* and may have been applied'));
    await eventually(() => expect(api.requests).toHaveLength(1));
    release();
    expect(await Promise.all(copies)).toContainEqual(expect.objectContaining({ structuredContent: { add: 'milk' } }));
    const takenBack = { ...answered, inputResponses: { confirm: { action: 'decline' } } };
    expect(await call(url, takenBack)).toMatchObject(failure('was applied'));
    expect(api.requests).toHaveLength(1);
  });

  test('whose call failed is not run again', async () => {
    const fetch = vi.fn(() => new Response(null, { status: 504 }));
    const { url } = await startServer({ ...options, fetch });
    const answered = await answeredAt(url);
    await call(url, answered);
    expect(await call(url, answered)).toMatchObject(failure('already ended. The change may have been applied'));
    expect(fetch).toHaveBeenCalledOnce();
  });

  test('that has expired may have been used', async () => {
    const { url, api } = await startServer(options);
    const answered = await answeredAt(url);
    await call(url, answered);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 700_000 });
    onTestFinished(() => void vi.useRealTimers());
    expect(await call(url, answered)).toMatchObject(failure(/has expired.*may have been applied then/));
    expect(api.requests).toHaveLength(1);
  });

  test('is taken by another server only if they share a secret and a store', async () => {
    const counts = new Map<string, number>();
    const store = { increment: (key: string) => counts.set(key, (counts.get(key) ?? 0) + 1).get(key) ?? 0 };
    const shared = { ...options, store, confirmSecret: crypto.randomUUID() };
    const [first, second, stranger] = [
      await startServer(shared),
      await startServer(shared),
      await startServer({ ...options, store }),
    ];
    const answered = await answeredAt(first.url);
    expect(await call(stranger.url, answered)).toMatchObject(failure('confirmSecret'));
    expect(await call(second.url, answered)).toMatchObject({ structuredContent: { add: 'milk' } });
  });

  test('is taken only where it was asked for, with a secret and no store', async () => {
    const shared = { ...options, confirmSecret: crypto.randomUUID() };
    const [first, second] = [await startServer(shared), await startServer(shared)];
    expect(second.logged()).toContain('`confirmSecret` is not used without a `store`');
    const answered = await answeredAt(first.url);
    expect(await call(first.url, answered)).toMatchObject({ structuredContent: { add: 'milk' } });
    expect(await call(second.url, answered)).toMatchObject(failure('may have been applied then.*one `store`'));
    expect(second.api.requests).toEqual([]);
  });

  test.each([
    ['rejects', () => Promise.reject(new Error('down'))],
    ['hangs', () => new Promise(() => {})],
    ['gives no count', () => 'OK'],
  ])('is not taken while the store %s, and is afterwards', async (_, broken) => {
    const increment = vi.fn().mockReturnValue(1);
    const { url, api } = await startServer({ ...options, store: { increment }, confirmSecret: crypto.randomUUID() });
    const answered = await answeredAt(url);
    increment.mockImplementationOnce(broken);
    expect(await call(url, answered)).toMatchObject(failure('could not check.*was not run'));
    expect(api.requests).toEqual([]);
    expect(await call(url, answered)).toMatchObject({ structuredContent: { add: 'milk' } });
  });

  test('holds when a function would no longer ask', async () => {
    const confirm = vi.fn().mockReturnValueOnce(true).mockReturnValueOnce(true).mockReturnValue(false);
    const { url, api } = await startServer({ ...options, confirm });
    const [yes, no] = [await answeredAt(url), await answeredAt(url, { action: 'decline' })];
    expect(await call(url, no)).toMatchObject(failure('did not confirm'));
    await call(url, yes);
    expect(await call(url, yes)).toMatchObject(failure('already ended. The change was applied'));
    expect(api.requests).toHaveLength(1);
  });
});
