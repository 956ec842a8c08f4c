// A tool whose `ui.visibility` leaves the model out is listed for the host, and nothing that serves a model knows it.
import { aiSdkTools } from 'graphql-codegen-mcp/agents';
import { defineTool, type ServeOptions } from 'graphql-codegen-mcp/server';
import { expect, test } from 'vitest';
import { startBackend } from '../support/backend.js';
import { generate } from '../support/codegen.js';
import { connect, failure, MODERN, toolNames } from './clients.js';
import { startServer } from './servers.js';

const meta = { ui: { visibility: ['app'] } };
const generated = await generate({
  schema: 'type Query { chart: Int } type Mutation { pin: Int }',
  operations: `
    query chart @mcpTool(meta: { ui: { visibility: ["model", "app"] } }) { chart }
    query chartPoints @mcpTool(meta: { ui: { visibility: ["app"] } }) { chart }
    mutation chartPin @mcpTool(meta: { ui: { visibility: ["app"] } }) { pin }`,
});
const tools = [...generated.tools, defineTool({ name: 'ChartZoom', description: 'Zooms', meta, handler: () => 'in' })];
const HIDDEN = ['ChartPin', 'ChartPoints', 'ChartZoom'];

async function start(discovery: 'list' | 'search') {
  const { endpoint, requests } = await startBackend(() => ({ data: { chart: 1, pin: 1 } }));
  const { url } = await startServer({ tools, endpoint, discovery, scripts: true, mutations: 'allow' } as ServeOptions);
  const client = await connect(MODERN, url);
  const call = (name: string, args: Record<string, unknown>) => client.callTool({ name, arguments: args });
  return { client, call, requests };
}

test.each(['list', 'search'] as const)('a host lists it and a view calls it, with discovery: %s', async (discovery) => {
  const { client, call } = await start(discovery);
  const listed = (await client.listTools()).tools;
  for (const name of HIDDEN) {
    expect(listed.find((tool) => tool.name === name)?._meta).toEqual(meta);
    expect((await call(name, {})).isError).toBeFalsy();
  }
});

test.each(['list', 'search'] as const)('no script reaches or names it, with discovery: %s', async (discovery) => {
  const { call, requests } = await start(discovery);
  expect((await call('run_script', { code: 'return Object.keys(tools)' })).structuredContent).toEqual({
    result: ['Chart'],
  });
  for (const name of HIDDEN) {
    const unknown = failure(`no tool named "${name}". The nearest is Chart.`);
    expect(await call('run_script', { code: `await tools.${name}()` })).toMatchObject(unknown);
    expect(await call('describe_script_tools', { names: [name] })).toMatchObject(unknown);
  }
  expect(requests).toEqual([]);
});

test('search does not find it, and the call tools do not know it', async () => {
  const { client, call, requests } = await start('search');
  expect(await toolNames(client)).not.toContain('call_write_tool');
  for (const query of ['chart', '']) {
    expect((await call('search_tools', { query })).structuredContent).toMatchObject({ tools: [{ name: 'Chart' }] });
  }
  for (const name of HIDDEN) {
    for (const through of ['describe_tool', 'call_read_tool', 'call_write_tool']) {
      expect(await call(through, { name })).toMatchObject(failure(`named "${name}". The nearest are: Chart.`));
    }
  }
  expect(requests).toEqual([]);
});

test('an agent framework is not offered it', () => {
  const offered = aiSdkTools({ tools, endpoint: 'http://127.0.0.1/unused', mutations: 'allow' });
  expect(Object.keys(offered)).toEqual(['Chart']);
});
