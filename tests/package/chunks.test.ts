import { execa } from 'execa';
import { expect, test } from 'vitest';
import { root } from '../../scripts/support/paths.js';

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
