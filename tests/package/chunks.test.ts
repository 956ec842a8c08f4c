import { basename, dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { filesIn, root } from '../../scripts/support/paths.js';

// The build puts modules together in chunks, and one in the wrong chunk brings its imports to every entry.
test.each([
  ['graphql-codegen-mcp', /\/(zod|undici|@modelcontextprotocol)\/|chunks\/(runtime|server)\./],
  ['graphql-codegen-mcp/runtime', /\/(graphql|undici|@modelcontextprotocol|@opentelemetry)\/|chunks\/server\./],
  [
    'graphql-codegen-mcp/server',
    /\/(graphql|jose|oauth4webapi|minisearch|mime|@modelcontextprotocol|@opentelemetry)\/|chunks\/(prompts|yaml)/,
  ],
])('%s starts without what it may never need', async (entry, unneeded) => {
  const script = `require('${entry}'); console.log(Object.keys(require.cache).join('\\n'))`;
  const { stdout } = await execa(process.execPath, ['--input-type=commonjs', '-e', script], { cwd: root });
  expect(stdout).toContain('index.cjs');
  expect(stdout.replaceAll('\\', '/')).not.toMatch(unneeded);
});

const PLAIN_SERVER = `
  const { createHandler } = require('graphql-codegen-mcp/server');
  const { toolsFromSchema } = require('graphql-codegen-mcp/explore');
  (async () => {
    const tools = toolsFromSchema('type Query { greeting: String }');
    const fetch = async () => Response.json({ data: { greeting: 'Hello' } });
    const handle = createHandler({ tools, endpoint: 'http://127.0.0.1/graphql', fetch, audit: () => {} });
    const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
    const post = async (method, params) => {
      const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
      return (await handle(new Request('http://localhost/mcp', { method: 'POST', headers, body }))).text();
    };
    await post('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'a', version: '1' } });
    await post('tools/list', {});
    const answer = await post('tools/call', { name: 'Greeting', arguments: {} });
    console.log(JSON.stringify({ answer, loaded: Object.keys(require.cache) }));
  })();
`;

test('a plain server loads nothing for approvals, sign-in, views, files or progress', async () => {
  const { stdout } = await execa(process.execPath, ['--input-type=commonjs', '-e', PLAIN_SERVER], { cwd: root });
  const { answer, loaded } = JSON.parse(stdout);
  expect(answer).toContain('Hello');

  const chunksIn = (files: string[]) => files.map((file) => basename(file, '.cjs'));
  const onDemand = ['approvals', 'anonymous', 'challenge-in-result', 'security-schemes', 'html', 'result', 'private'];
  onDemand.push('files', 'uploads', 'upload-folders', 'multipart', 'progress', 'late-stream', 'shown');
  expect(chunksIn(filesIn(join(root, 'dist/chunks')))).toEqual(expect.arrayContaining(onDemand));
  const chunks = chunksIn(loaded.filter((file: string) => dirname(file) === join(root, 'dist/chunks')));
  expect(chunks).toContain('server');
  expect(chunks.filter((name) => onDemand.includes(name))).toEqual([]);
});
