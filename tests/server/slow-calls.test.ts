import type { ResultData, TypedDocument } from 'graphql-codegen-mcp/runtime';
import { createHandler, defineTool, serve } from 'graphql-codegen-mcp/server';
import { expect, onTestFinished, test } from 'vitest';
import { startBackend } from '../support/backend.js';
import { generate } from '../support/codegen.js';
import { CLIENTS, connect, failure, rawRequest } from './clients.js';
import { eventually } from './servers.js';

const { tools, project, exports } = await generate({
  schema: 'type Query { motto: String }',
  operations: 'query slow @mcpTool(timeoutMs: 25000) { motto } query plain { motto }',
});
const audit = () => {};

function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

test('a slow tool outlasts the deadline of its API, and every client hears of it and of a slow script', async () => {
  const { open, opened } = gate();
  const { endpoint } = await startBackend(() => opened.then(() => ({ data: { motto: 'On' } })));
  const options = { endpoint, timeoutMs: 50, scripts: true };
  const own = defineTool({
    name: 'Own',
    description: 'Waits',
    timeoutMs: 25_000,
    handler: (_, { execute }) => execute(exports.PlainDocument as TypedDocument<ResultData, object>),
  });
  const { url, close } = await serve({ ...options, tools: [...tools, own], audit, port: 0 });
  onTestFinished(close);
  project.write({
    'serve.mjs': `import { serve } from 'graphql-codegen-mcp/server';
      import { allMcpTools as tools } from './tools.compiled.mjs';
      await serve({ tools, ...${JSON.stringify(options)} });`,
  });
  const targets = [url, { script: project.path('serve.mjs') }];
  const clients = await Promise.all(CLIENTS.slice(1).flatMap((kind) => targets.map((target) => connect(kind, target))));
  const calls = clients.map((client) => ({ client, params: { name: 'Slow', arguments: {} } }));
  const [client] = clients as [(typeof clients)[number]];
  calls.push({ client, params: { name: 'run_script', arguments: { code: 'return tools.Slow()' } } });
  calls.push({ client, params: { name: 'Own', arguments: {} } });

  const told = new Set<object>();
  const results = calls.map((call) => call.client.callTool(call.params, { onprogress: () => told.add(call) }));
  expect(await client.callTool({ name: 'Plain' })).toMatchObject(failure(/timed out after 50 ms/));
  await eventually(() => expect(told.size).toBe(calls.length));
  open();
  for (const result of await Promise.all(results)) expect(JSON.stringify(result.structuredContent)).toContain('"On"');
});

test("only a call that notifies is streamed, with a handler's own reports, and to leave the stream cancels it", async () => {
  const { open, opened } = gate();
  const handler = createHandler({
    endpoint: 'http://127.0.0.1/graphql',
    audit,
    tools: [
      defineTool({ name: 'Quick', description: 'Answers', handler: () => 'done' }),
      defineTool({
        name: 'Steps',
        description: 'Reports',
        handler(_, { progress }) {
          progress({ progress: 1, total: 2, message: 'Half' });
          return 'done';
        },
      }),
      defineTool({
        name: 'Endless',
        description: 'Waits',
        handler(_, { progress, signal }) {
          progress({});
          signal.addEventListener('abort', open);
          return opened.then(() => 'done');
        },
      }),
    ],
  });
  function call(name: string, headers = {}) {
    const init = rawRequest('tools/call', { name }, { host: 'localhost', ...headers });
    const body = init.body.replace('"_meta":{', '"_meta":{"progressToken":7,');
    return handler(new Request('http://localhost/mcp', { ...init, body }));
  }
  const answer = { result: { content: [{ text: 'done' }] } };

  expect(await (await call('Quick')).json()).toMatchObject(answer);
  expect(await (await call('Steps', { accept: 'application/json' })).json()).toMatchObject(answer);
  const events = (await (await call('Steps')).text()).match(/(?<=^data: ).*/gm)?.map((line) => JSON.parse(line));
  expect(events).toMatchObject([{ params: { progressToken: 7, progress: 1, total: 2, message: 'Half' } }, answer]);
  await (await call('Endless')).body?.cancel();
  await opened;
});
