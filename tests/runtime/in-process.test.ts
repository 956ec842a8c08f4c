import { build } from 'esbuild';
import { execa } from 'execa';
import { buildSchema, GraphQLError, type GraphQLFieldResolver, type GraphQLScalarType } from 'graphql';
import { createRuntime, type RuntimeOptions, type TypedDocument } from 'graphql-codegen-mcp/runtime';
import { createHandler, serve } from 'graphql-codegen-mcp/server';
import { createYoga } from 'graphql-yoga';
import { expect, onTestFinished, test, vi } from 'vitest';
import { root } from '../../scripts/support/paths.js';
import { connect, failure, MODERN } from '../server/clients.js';
import { eventually } from '../server/servers.js';
import { generate } from '../support/codegen.js';
import { watchStderr } from '../support/stderr.js';

const SDL = `
  scalar Day
  type SavePayload { count: Int, errors: [String!] }
  type Query { read(day: Day): Day, note: String }
  type Mutation { save: SavePayload, log: String }`;

const { tool, tools, exports, project } = await generate({
  schema: SDL,
  operations: 'query read($day: Day) { read(day: $day) } query note { note } mutation save { save { count } log }',
});

type Resolvers = Record<string, GraphQLFieldResolver<unknown, { user?: string; signal: AbortSignal }>>;

function schemaWith(resolvers: Resolvers, sdl = SDL) {
  const schema = buildSchema(sdl);
  const fields = { ...schema.getQueryType()?.getFields(), ...schema.getMutationType()?.getFields() };
  for (const [name, resolve] of Object.entries(resolvers)) Object.assign(fields[name] ?? {}, { resolve });
  Object.assign(schema.getType('Day') as GraphQLScalarType, {
    serialize: (value: unknown) => value,
    parseValue(text: string) {
      if (Number.isNaN(Date.parse(text))) throw new GraphQLError('That is no day');
      return new Date(text);
    },
  });
  return schema;
}

function start(resolvers: Resolvers, options: RuntimeOptions = {}) {
  const stderr = watchStderr();
  const runtime = createRuntime({ schema: schemaWith(resolvers), mutations: 'allow', ...options });
  return {
    call: (name: string, context = {}) => runtime.callTool(tool(name), {}, context),
    execute: (name: string, context = {}) =>
      runtime.execute(exports[`${name}Document`] as TypedDocument<unknown, object>, {}, context),
    logged: () => stderr.mock.calls.join('\n'),
  };
}

const fail = (error: unknown) => () => Promise.reject(error);
const never = () => new Promise(() => {});
const saved = () => ({ count: 1 });
const forbidden = new GraphQLError('Not yours', { extensions: { code: 'FORBIDDEN' } });

test.each<[string, string, object, Resolvers, RegExp]>([
  [
    'a scalar',
    'Read',
    { day: '2026-01-02' },
    { read: (_, { day }) => new Date(+day + 864e5) },
    /"2026-01-03T00:00:00.000Z"/,
  ],
  ['a value that a scalar refuses', 'Read', { day: 'soon' }, {}, /That is no day/],
  ['a GraphQLError', 'Note', {}, { note: fail(forbidden) }, /note: Not yours \(FORBIDDEN\)/],
  ['an exception', 'Note', {}, { note: fail(new Error('s3cret')) }, /note: Unexpected error/],
  ['a write', 'Save', {}, { save: saved }, /"count":1/],
  ['a record that is an array', 'Save', {}, { save: () => Object.assign([0], saved()) }, /"count":1/],
  ['a refused write', 'Save', {}, { save: () => ({ errors: ['Taken'] }) }, /`save` was refused/],
  ['half a write', 'Save', {}, { save: saved, log: fail(new Error('s3cret')) }, /`save` was applied.*\n`log` may have/],
])('%s has the result that GraphQL Yoga gives over HTTP', async (_, name, args, resolvers, text) => {
  watchStderr();
  const schema = schemaWith(resolvers);
  const yoga = createYoga({ schema, logging: false });
  const overHttp = {
    endpoint: 'http://localhost/graphql',
    fetch: (url: string, init: RequestInit) => yoga.fetch(url, init),
  };
  const [local, remote] = await Promise.all(
    [{ schema }, overHttp].map((api) => createRuntime({ ...api, mutations: 'allow' }).callTool(tool(name), args, {})),
  );
  expect(local?.content[0]?.text).toMatch(text);
  expect(JSON.stringify(local)).toBe(JSON.stringify(remote).replace('HTTP 400', 'HTTP 200'));
});

test.each<[string, unknown]>([
  ['an Error', new TypeError('s3cret')],
  ['a string', 's3cret'],
  ['an Error with extensions', Object.assign(new Error('s3cret'), { extensions: { code: 's3cret' } })],
  ['an Error with a path', Object.assign(new Error('s3cret'), { path: ['s3cret'] })],
  ['an Error in a GraphQLError', new GraphQLError('Failed: s3cret', { originalError: new Error('s3cret') })],
])('%s is masked, and logged', async (_, thrown) => {
  const { call, logged } = start({ note: fail(thrown) });
  const result = await call('Note');
  expect(result).toMatchObject(failure('Unexpected error'));
  expect(JSON.stringify(result)).not.toContain('s3cret');
  expect(logged()).toMatch(/Note met an exception.*s3cret/);
});

test.each<[string, string, object?]>([
  ['String', ''],
  ['Mood', 'enum Mood { GLAD }'],
  ['Row', 'type Row { id: ID }', { isTypeOf: () => false }],
  ['Row', 'union Row = SavePayload', { resolveType: (row: unknown) => row }],
])('a value that does not fit %s is not quoted (%s)', async (type, definition, methods) => {
  const sdl = `${SDL.replace('note: String', `note: ${type}`)} ${definition}`;
  const { tool } = await generate({
    schema: sdl,
    operations: `query note { note ${methods ? '{ __typename }' : ''} }`,
  });
  const schema = schemaWith({ note: () => ({ password: 's3cret' }) }, sdl);
  Object.assign(schema.getType(type) ?? {}, methods);
  const stderr = watchStderr();
  const result = await createRuntime({ schema }).callTool(tool('Note'), {}, {});
  expect(JSON.stringify(result)).not.toContain('s3cret');
  expect(result).toMatchObject(failure('Unexpected error'));
  expect(stderr.mock.calls.join()).toMatch(/Note met an exception.*s3cret/);
});

test("a scalar's own complaint about a result is masked, whatever its words", async () => {
  const schema = schemaWith({ read: () => 's3cret' });
  Object.assign(schema.getType('Day') ?? {}, { serialize: fail(new GraphQLError('s3cret is no day')) });
  const { call, logged } = start({}, { schema });
  expect(JSON.stringify(await call('Read'))).not.toContain('s3cret');
  expect(logged()).toContain('s3cret is no day');
});

test("a resolver's `info` has the schema's own types, which a builder may know by identity", async () => {
  const note = vi.fn();
  const schema = schemaWith({ note, save: note });
  await start({}, { schema }).call('Save');
  const info = note.mock.calls[0]?.[3];
  expect(info.schema).toBe(schema);
  expect(info.parentType).toBe(schema.getMutationType());
  expect(info.returnType).toBe(schema.getType('SavePayload'));
});

test('a GraphQLError from `isTypeOf` shows, as where a builder guards a type', async () => {
  const schema = schemaWith({ save: saved });
  Object.assign(schema.getType('SavePayload') ?? {}, { isTypeOf: fail(new GraphQLError('Not yours')) });
  expect(await start({}, { schema }).call('Save')).toMatchObject(failure('Not yours'));
});

const inLibraryWords = new GraphQLError('Notes cannot represent a group');
test.each([
  ['thrown', fail(inLibraryWords)],
  ['returned', () => inLibraryWords],
  ['rejected with', () => Promise.reject(inLibraryWords)],
])('a GraphQLError that is %s shows whatever its words, and the schema keeps its resolver', async (_, note) => {
  const schema = schemaWith({ note });
  expect(await start({}, { schema }).call('Note')).toMatchObject(failure(inLibraryWords.message));
  expect(schema.getQueryType()?.getFields().note?.resolve).toBe(note);
});

test("a GraphQLError in words of its own shows whatever its cause, and the log has no caller's token", async () => {
  const note = fail(new GraphQLError('No such note', { originalError: new Error('ENOENT') }));
  const { call, logged } = start({ note, read: fail(new Error('bad t0ken-of-vera')) });
  expect(await call('Note')).toMatchObject(failure('No such note'));
  await call('Read', { caller: { token: 't0ken-of-vera' } });
  expect(logged()).toContain('bad [redacted]');
});

test('a result that JSON cannot hold is masked', async () => {
  const { call, logged } = start({ read: () => 1n });
  expect(await call('Read')).toMatchObject(failure('Unexpected error'));
  expect(logged()).toContain('BigInt');
});

test('each operation has a context of its caller', async () => {
  const { execute } = start(
    { note: (_, __, { user }) => user },
    { context: async ({ claims }) => ({ user: claims?.sub }) },
  );
  const notes = await Promise.all(['vera', 'boris'].map((sub) => execute('Note', { caller: { claims: { sub } } })));
  expect(notes).toEqual([{ note: 'vera' }, { note: 'boris' }]);
});

test.each([
  [
    new Error('s3cret'),
    'credentials',
    /^Save was not run, because the server's `context` function failed\. [\w' ]+\.$/,
  ],
  [forbidden, 'graphql', /Not yours \(FORBIDDEN\)/],
])('a context that throws %s runs no resolver', async (thrown, kind, message) => {
  const save = vi.fn();
  const { execute } = start({ save }, { context: fail(thrown) });
  await expect(execute('Save')).rejects.toMatchObject({
    kind,
    effect: 'none',
    message: expect.stringMatching(message),
  });
  expect(save).not.toHaveBeenCalled();
});

test('a write that the schema no longer has changed nothing', async () => {
  const { execute } = start({}, { schema: schemaWith({}, SDL.replace(', log: String', '')) });
  await expect(execute('Save')).rejects.toMatchObject({ effect: 'none', message: expect.stringContaining('"log"') });
});

test('a schema that declares @defer runs', async () => {
  const schema = schemaWith({ note: () => 'hi' }, `${SDL} directive @defer on FRAGMENT_SPREAD`);
  expect(await start({}, { schema }).execute('Note')).toEqual({ note: 'hi' });
});

test('the deadline leaves a running write in doubt, and one that had not begun undone', async () => {
  const running = start({ save: never }, { timeoutMs: 1000 });
  await running.execute('Note');
  await expect(running.execute('Save')).rejects.toMatchObject({ kind: 'timeout', effect: 'unknown' });
  const waiting = start({}, { timeoutMs: 20, context: never });
  await expect(waiting.execute('Save')).rejects.toMatchObject({ kind: 'timeout', effect: 'none' });
});

test('a cancellation reaches the resolver, and a call that was waiting never runs', async () => {
  const signals: AbortSignal[] = [];
  const save: Resolvers[string] = (_, __, { signal }) => signals.push(signal) && never();
  const { execute } = start({ save }, { maxConcurrency: 1, context: (_, { signal }) => ({ signal }) });
  const cancel = new AbortController();
  const calls = Promise.allSettled([1, 2].map(() => execute('Save', { signal: cancel.signal })));
  await eventually(() => expect(signals).toHaveLength(1));
  cancel.abort();
  expect(await calls).toMatchObject(['unknown', 'none'].map((effect) => ({ reason: { kind: 'cancelled', effect } })));
  expect(signals.map(({ aborted }) => aborted)).toEqual([true]);
});

test('sizes and the policy hold', async () => {
  const resolvers = { note: () => 'é'.repeat(100), log: () => 'é'.repeat(100) };
  const limited = start(resolvers, { maxResponseBytes: 200 });
  await expect(limited.execute('Note')).rejects.toMatchObject({ kind: 'size', effect: 'none' });
  await expect(limited.execute('Save')).rejects.toMatchObject({ kind: 'size', effect: 'unknown' });
  await expect(start(resolvers, { mutations: 'deny' }).execute('Save')).rejects.toMatchObject({ kind: 'denied' });
});

test('groups on one schema have their own contexts, and share the lowest concurrency', async () => {
  let [running, most] = [0, 0];
  const schema = schemaWith({
    async note(_, __, { user }) {
      most = Math.max(most, ++running);
      await new Promise((resolve) => setTimeout(resolve, 20));
      running--;
      return user;
    },
  });
  const groups = ['a', 'b'].map((user, index) => ({
    tools,
    schema,
    prefix: user,
    maxConcurrency: 1 + index,
    context: () => ({ user }),
  }));
  const server = await serve({ groups, port: 0, audit() {}, drainTimeoutMs: 0 });
  onTestFinished(server.close);
  const client = await connect(MODERN, server.url);
  const results = await Promise.all(['a', 'b', 'b'].map((prefix) => client.callTool({ name: `${prefix}Note` })));
  expect(results.map(({ structuredContent }) => structuredContent)).toEqual([
    { note: 'a' },
    { note: 'b' },
    { note: 'b' },
  ]);
  expect(most).toBe(1);
});

const schema = schemaWith({});
const endpoint = 'http://127.0.0.1:1/graphql';

test.each<[object, string]>([
  ...Object.entries({ endpoint, headers: {}, forwardHeaders: [], persistedDocuments: 'apq', retries: 1, fetch }).map(
    ([key, value]): [object, string] => [{ schema, [key]: value }, `\`${key}\` has no effect with \`schema\``],
  ),
  [{ endpoint, context: never }, '`context` needs `schema`'],
  [{ schema: SDL }, 'must be a GraphQLSchema'],
  [{ schema, context: {} }, 'must be a function'],
  [{ schema, graphql: never }, 'must be the module'],
  [{}, 'unless there is a `schema`'],
])('options are refused at every door: %#', (options, message) => {
  expect(() => createRuntime(options)).toThrow(message);
  expect(() => createHandler({ tools, ...options })).toThrow(message);
  expect(() => createHandler({ groups: [{ tools, ...options }] })).toThrow(message);
});

test('upstreamAuth is refused with a schema', () => {
  const upstreamAuth = { type: 'passthrough' } as const;
  expect(() => createHandler({ tools, schema, upstreamAuth })).toThrow('`upstreamAuth` has no effect with `schema`');
});

test("a schema of graphql's ES modules, which Vite picks, runs too", async () => {
  const script = `
    import { buildSchema } from 'graphql/index.mjs';
    import { createRuntime } from 'graphql-codegen-mcp/runtime';
    import { NoteDocument } from ${JSON.stringify(project.path('tools.compiled.mjs'))};
    console.log(JSON.stringify(await createRuntime({ schema: buildSchema(${JSON.stringify(SDL)}) }).execute(NoteDocument)));`;
  const { stdout } = await execa(process.execPath, ['--input-type=module', '-e', script], { cwd: root });
  expect(stdout).toBe('{"note":null}');
});

test('/runtime neither bundles nor loads graphql, and /server does not load it', async () => {
  const stdin = { contents: "export * from 'graphql-codegen-mcp/runtime'", resolveDir: root };
  const { metafile } = await build({ stdin, bundle: true, format: 'esm', write: false, metafile: true });
  const script = `
    require('graphql-codegen-mcp/runtime').createRuntime({ endpoint: '${endpoint}' });
    require('graphql-codegen-mcp/server').createHandler({ tools: [], endpoint: '${endpoint}' });
    console.log(Object.keys(require.cache).join())`;
  const { stdout } = await execa(process.execPath, ['--input-type=commonjs', '-e', script], { cwd: root });
  for (const files of [Object.keys(metafile.inputs).join(), stdout]) {
    expect(files).toContain('node_modules/zod/');
    expect(files).not.toContain('node_modules/graphql/');
  }
});
