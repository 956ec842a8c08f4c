// The files that `start` serves.
import { expect, test } from 'vitest';
import { freePort } from '../../../scripts/support/ports.js';
import { connect, MODERN, toolNames } from '../../server/clients.js';
import { createProject } from '../../support/project.js';
import { filesOf } from '../../support/snippets.js';
import { onLoopback, schema, searchClinicByCity, startApi } from '../api.js';
import { cover } from '../coverage.js';
import { createShell } from '../shell.js';

const PAGE = 'docs/no-code.md';
const files = {
  ...filesOf([cover(PAGE, '# mcp.yml'), cover(PAGE, '# apis.yml')]),
  'schema.graphql': schema,
  'operations/search.graphql': searchClinicByCity,
};
const startLine = cover(PAGE, 'API_TOKEN=secret');

test('`start` serves the file, and calls the API with its header', async () => {
  const [api, port] = [await startApi(), await freePort()];
  const origin = `http://127.0.0.1:${port}`;
  const line = onLoopback(startLine.text, { 'https://api.example/graphql': api.endpoint });
  await createShell(createProject(files).directory).start(line, `${origin}/health`, { PORT: String(port) });
  await (await connect(MODERN, `${origin}/mcp`)).callTool({
    name: 'SearchClinicByCity',
    arguments: { cityName: 'Lis' },
  });
  expect(api.requests).toMatchObject([{ headers: { authorization: 'Bearer secret' } }]);
});

test('`start` serves each group from its own sources', async () => {
  const { endpoint } = await startApi();
  const generates = { 'shop.json': { plugins: ['graphql-codegen-mcp'], config: { emit: 'manifest' } } };
  const codegen = JSON.stringify({ schema: 'schema.graphql', documents: 'shop.graphql', generates });
  const project = createProject({ ...files, 'codegen.json': codegen, 'shop.graphql': 'query orders { orders }' });
  const shell = createShell(project.directory, { SHOP_URL: endpoint, CLINIC_URL: endpoint });
  await shell.run('npx graphql-codegen-mcp generate');
  const client = await shell.connect({ command: 'npx', args: ['graphql-codegen-mcp', 'start', 'apis.yml'] });
  expect(await toolNames(client)).toEqual(['shop_Orders', 'clinic_SearchClinicByCity']);
});
