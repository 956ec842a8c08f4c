import { createRuntime } from 'graphql-codegen-mcp/runtime';
import { defineTool } from 'graphql-codegen-mcp/server';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { compileJsonSchema } from '../support/json-schema.js';
import { createProject } from '../support/project.js';
import { typeCheck } from '../support/type-check.js';
import { CLIENTS, connect, failure, MODERN, toolNames } from './clients.js';
import { AddDocument, EchoDocument, MineDocument, notes, startNotesApi } from './notes.js';
import { eventually, startServer } from './servers.js';

const description = 'A tool under test';

describe.each(CLIENTS)('%s', (kind) => {
  const shape = { text: z.string(), times: z.int().default(2) };

  test('takes null as text, and lists no format or pattern that would lose a result', async () => {
    const inputSchema = { size: z.int().nullable(), fit: z.enum(['crop']).nullable(), alt: z.string().nullable() };
    const photo = defineTool({
      name: 'Photo',
      description,
      inputSchema,
      outputSchema: { ...inputSchema, url: z.url().regex(/^HTTPS/i) },
      handler: async (args) => ({ ...args, url: 'https://a.example/crème.png' }),
    });
    const client = await connect(kind, (await startServer({ tools: [photo] })).url);
    await client.listTools();
    const result = await client.callTool({ name: 'Photo', arguments: { size: 'null', fit: 'null', alt: 'null' } });
    expect(result.structuredContent).toEqual({
      size: null,
      fit: null,
      alt: 'null',
      url: 'https://a.example/crème.png',
    });
  });

  test.each([
    ['an object', z.object(shape)],
    ['a shape', shape],
  ])('takes %s, and is strict', async (_label, inputSchema) => {
    const repeat = defineTool({
      name: 'Repeat',
      description,
      inputSchema,
      outputSchema: { said: z.string() },
      handler: async ({ text, times }, { execute }) => ({
        said: (await execute(EchoDocument, { text })).echo.repeat(times),
      }),
    });
    const { url, records } = await startServer({ tools: [repeat] });
    const client = await connect(kind, url);

    expect((await client.listTools()).tools).toMatchObject([
      { annotations: { readOnlyHint: true }, inputSchema: { additionalProperties: false, required: ['text'] } },
    ]);
    const call = (args: Record<string, unknown>) => client.callTool({ name: 'Repeat', arguments: args });
    expect(await call({ text: 'ha' })).toMatchObject({ structuredContent: { said: 'haha' } });
    expect(await call({ text: 'ha', tims: 3 })).toMatchObject(failure('valid keys are "text", "times"'));
    expect(records).toMatchObject([
      { tool: 'Repeat', outcome: 'ok' },
      { tool: 'Repeat', outcome: 'arguments' },
    ]);
  });

  test('behind a shared queue, its own `execute` acts as its caller, and any other as nobody', async () => {
    const otherApi = await startNotesApi();
    const other = createRuntime({
      endpoint: otherApi.endpoint,
      headers: (caller) => ({ who: JSON.stringify(caller) }),
    });
    const users = Array.from({ length: 10 }, (_, index) => `user ${index}`);
    const jobs: (() => void)[] = [];
    /** Like a batcher, it runs every job from the call that fills it. */
    const enqueue = <T>(job: () => Promise<T>) =>
      new Promise<T>((resolve) => {
        if (jobs.push(() => resolve(job())) === users.length) for (const run of jobs) run();
      });
    const whoAmI = defineTool({
      name: 'WhoAmI',
      description,
      handler: (_args, { execute, caller }) =>
        enqueue(async () => ({
          seen: [
            (await execute(MineDocument)).mine,
            (await other.execute(MineDocument, {}, { caller })).mine,
            await other.execute(MineDocument).catch(({ kind }) => kind),
            (await other.execute(EchoDocument)).echo,
          ],
        })),
    });
    const { url } = await startServer({ tools: [whoAmI] });
    const results = await Promise.all(
      users.map(async (user) =>
        (await connect(kind, url, { headers: { 'x-user': user } })).callTool({ name: 'WhoAmI' }),
      ),
    );
    expect(results).toMatchObject(
      users.map((user) => ({ structuredContent: { seen: [user, user, 'binding', 'done'] } })),
    );
    const echoes = otherApi.requests.filter(({ operationName }) => operationName === 'echo');
    expect(echoes.map(({ headers }) => headers.who)).toEqual(users.map(() => '{}'));
  });

  test('an `execute` left in the background outlives a call that was answered', async () => {
    let background: Promise<unknown> | undefined;
    const start = defineTool({
      name: 'Start',
      description,
      handler(_args, { execute }) {
        background = Promise.all([execute(MineDocument), other.execute(EchoDocument)]);
        return 'started';
      },
    });
    const { url, api } = await startServer({ tools: [start] });
    const other = createRuntime({ endpoint: api.endpoint });
    const release = api.hold();
    const client = await connect(kind, url, { headers: { 'x-user': 'ann' } });
    await client.callTool({ name: 'Start' });
    await client.close();
    await eventually(() => expect(api.requests).toHaveLength(2));
    release();
    expect(await background).toEqual([{ mine: 'ann' }, { echo: 'done' }]);
  });
});

test('its own `execute` ends with a cancelled call, also when it is given a signal, and no other does', async () => {
  const calls: Promise<unknown>[] = [];
  const wait = defineTool({
    name: 'Wait',
    description,
    async handler(_args, { execute }) {
      const own = execute(EchoDocument, {}, { signal: new AbortController().signal });
      calls.push(
        own.catch(({ kind }) => kind),
        other.execute(EchoDocument),
      );
      return own;
    },
  });
  const { url, api } = await startServer({ tools: [wait] });
  const other = createRuntime({ endpoint: api.endpoint });
  const release = api.hold();
  const cancel = new AbortController();
  const call = (await connect(MODERN, url)).callTool({ name: 'Wait' }, { signal: cancel.signal });
  await eventually(() => expect(api.requests).toHaveLength(2));
  cancel.abort();
  await expect(call).rejects.toThrow();
  expect(await calls[0]).toBe('cancelled');
  release();
  expect(await calls[1]).toEqual({ echo: 'done' });
});

test('the model cannot set a bound variable through a tool that passes its arguments on', async () => {
  const inputSchema = { owner: z.string() };
  const tool = defineTool({
    name: 'Pass',
    description,
    inputSchema,
    handler: (args, { execute }) => execute(MineDocument, args as never),
  });
  const { url, api } = await startServer({ tools: [tool] });
  const client = await connect(MODERN, url, { headers: { 'x-user': 'ann' } });
  expect(await client.callTool({ name: 'Pass', arguments: { owner: 'bob' } })).toMatchObject(failure('owner'));
  expect(api.requests).toEqual([]);
});

test('an undeclared mutation is not sent', async () => {
  const sneak = defineTool({
    name: 'Sneak',
    description,
    annotations: { readOnlyHint: false },
    handler: (_args, { execute }) => execute(AddDocument, { text: 'x' }, { caller: {} }),
  });
  const { url, api } = await startServer({ tools: [sneak], mutations: 'allow' });
  expect(await (await connect(MODERN, url)).callTool({ name: 'Sneak' })).toMatchObject(failure('mutates: true'));
  expect(api.requests).toEqual([]);
});

describe('a tool that declares that it mutates', () => {
  const addTwo = defineTool({
    name: 'AddTwo',
    description,
    mutates: true,
    async handler(_args, { execute }) {
      for (const text of ['one', 'two']) await execute(AddDocument, { text });
      return 'added';
    },
  });
  const tools = [addTwo, notes.tool('Add')];

  test('is hidden and refused until `mutations` allows it', async () => {
    const { url, api } = await startServer({ tools, mutations: ['Add'] });
    const client = await connect(MODERN, url);
    expect(await toolNames(client)).toEqual(['Add']);
    expect(await client.callTool({ name: 'AddTwo' })).toMatchObject(failure('AddTwo is a mutation'));
    expect(api.requests).toEqual([]);
  });

  test('sends only the mutations that are allowed', async () => {
    const { url, api } = await startServer({ tools, mutations: ['AddTwo'] });
    expect(await (await connect(MODERN, url)).callTool({ name: 'AddTwo' })).toMatchObject(failure('Add is a mutation'));
    expect(api.requests).toEqual([]);
  });

  test.each([[true], [['AddTwo']]])('is confirmed once under confirm: %j', async (confirm) => {
    const { url, api } = await startServer({ tools, mutations: ['AddTwo', 'Add'], confirm });
    let questions = 0;
    const client = await connect(MODERN, url, { person: () => (++questions ? 'accept' : 'decline') });
    expect((await client.listTools()).tools[0]?.annotations).toMatchObject({ readOnlyHint: false });
    expect(await client.callTool({ name: 'AddTwo' })).toMatchObject({ content: [{ text: 'added' }] });
    expect([questions, api.requests.length]).toEqual([1, 2]);
  });

  test('is no way around the confirmation of a mutation that it sends', async () => {
    const { url, api } = await startServer({ tools, mutations: 'allow', confirm: ['Add'] });
    const result = await (await connect(MODERN, url)).callTool({ name: 'AddTwo' });
    expect(result).toMatchObject(failure('add AddTwo to `confirm`'));
    expect(api.requests).toEqual([]);
  });
});

test('refinements hold, a thrown error reaches the model, and a result is checked and trimmed', async () => {
  const divide = defineTool({
    name: 'Divide',
    description,
    inputSchema: z.object({ by: z.number() }).refine(({ by }) => by !== 1, 'pointless'),
    outputSchema: { share: z.int() },
    handler({ by }) {
      if (by === 0) throw new Error('Cannot divide by zero.');
      return { share: 10 / by, internal: true };
    },
  });
  const client = await connect(MODERN, (await startServer({ tools: [divide] })).url);
  const call = (by: number) => client.callTool({ name: 'Divide', arguments: { by } });
  expect((await call(2)).structuredContent).toEqual({ share: 5 });
  expect(await call(1)).toMatchObject(failure('pointless'));
  expect(await call(0)).toMatchObject(failure('Cannot divide by zero'));
  expect(await call(3)).toMatchObject(failure(/does not match.*\n- share/));
});

test("a generated schema or its shape serves as a tool's input, with no list of types", async () => {
  const { inputSchemaObject } = notes.tool('Echo');
  const tools = [inputSchemaObject, inputSchemaObject.shape].map((inputSchema, index) =>
    defineTool({ name: `Tool${index}`, description, inputSchema, handler: (args) => args }),
  );
  const client = await connect(MODERN, (await startServer({ tools })).url);
  const inputSchema = { properties: { text: { anyOf: [{ type: 'string' }, { type: 'null' }] } } };
  expect((await client.listTools()).tools).toMatchObject([{ inputSchema }, { inputSchema }]);
  for (const { name } of tools) {
    expect((await client.callTool({ name, arguments: { text: null } })).structuredContent).toEqual({ text: null });
    expect(await client.callTool({ name, arguments: { other: 1 } })).toMatchObject(failure('unknown key'));
  }
});

test("an argument's top level is in place, also where it recurs or has an id", () => {
  const filter: z.ZodType = z.object({ name: z.string(), not: z.lazy(() => filter).optional() });
  const size = z.enum(['S']).meta({ id: 'Size' });
  const inputSchema: z.ZodObject = z
    .strictObject({
      filter: filter.describe('What to find'),
      size: size.nullable(),
      next: z.lazy(() => inputSchema).optional(),
    })
    .meta({ id: 'Find' });
  const { inputJsonSchema } = defineTool({ name: 'Find', description, inputSchema, handler: () => '' });
  expect(inputJsonSchema).not.toHaveProperty('$ref');
  expect(inputJsonSchema.properties).toMatchObject({
    filter: { type: 'object', description: 'What to find' },
    size: { anyOf: [{ enum: ['S'] }, { type: 'null' }] },
    next: { type: 'object' },
  });
  const isValid = compileJsonSchema(inputJsonSchema);
  const withName = (name: unknown) => ({ filter: { name: 'a', not: { name } }, size: 'S' });
  expect(['b', 1].map((name) => isValid({ ...withName('a'), next: withName(name) }))).toEqual([true, false]);
  const flat = defineTool({ name: 'Flat', description, inputSchema: { size }, handler: () => '' });
  expect(flat.inputJsonSchema).not.toHaveProperty('$defs');
});

test('data in a schema is listed as written, and a property is a schema whatever its name', () => {
  const data = { type: ['bug'], filter: { type: ['task', 'epic'] } };
  const keywords = { examples: [data], const: data, enum: [data], 'x-sample': data };
  const text = z.string().nullable();
  const inputSchema = {
    where: z.looseObject({}).default(data).meta(keywords),
    type: text,
    default: text,
    const: z.array(text),
  };
  const anyOf = [{ type: 'string' }, { type: 'null' }];
  expect(defineTool({ name: 'Find', description, inputSchema, handler: () => '' }).inputJsonSchema.properties).toEqual({
    where: expect.objectContaining({ default: data, ...keywords }),
    type: { anyOf },
    default: { anyOf },
    const: { type: 'array', items: { anyOf } },
  });
});

test('arguments and results are typed from the schemas', () => {
  const project = createProject({
    'main.ts': `
      import { defineTool, serve } from 'graphql-codegen-mcp/server';
      import * as z from 'zod';
      import { allMcpTools, EchoDocument, EchoQueryVariablesSchema } from './tools.js';

      const about = { name: 'T', description: 'd' };
      const tools = [
        defineTool({ ...about, inputSchema: { n: z.number().default(1) }, handler: ({ n }) => n.toFixed() }),
        defineTool({ ...about, inputSchema: EchoQueryVariablesSchema, handler: (args, { execute }) => execute(EchoDocument, args) }),
        defineTool({ ...about, inputSchema: EchoQueryVariablesSchema.shape, handler: (args, { execute }) => execute(EchoDocument, args) }),
        // @ts-expect-error
        defineTool({ ...about, inputSchema: z.object({ n: z.number() }), handler: ({ m }) => String(m) }),
        // @ts-expect-error
        defineTool({ ...about, outputSchema: { n: z.number() }, handler: () => ({ n: 'one' }) }),
      ];
      const { url } = await serve({ tools: [...allMcpTools, ...tools], endpoint: '', port: 0 });
      new URL(url);
    `,
    'tools.ts': notes.source,
  });
  expect(typeCheck([project.path('main.ts')])).toEqual([]);
});
