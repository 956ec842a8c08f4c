import { expect, test } from 'vitest';
import { connect, MODERN } from '../../server/clients.js';
import { startServer } from '../../server/servers.js';
import { generate } from '../../support/codegen.js';
import { schema, startApi } from '../api.js';
import { cover } from '../coverage.js';

const [operation, script] = [cover('docs/views.md', 'query members'), cover('docs/views.md', 'show.chart')];

test('the script of docs/views.md shows all three', async () => {
  const [{ tools }, { endpoint }] = await Promise.all([generate({ schema, operations: operation.text }), startApi()]);
  const client = await connect(MODERN, (await startServer({ tools, endpoint, scripts: true })).url, { views: true });
  const { structuredContent } = await client.callTool({ name: 'run_script', arguments: { code: script.text } });
  expect(structuredContent).toEqual({
    result: null,
    shown: 'The person was shown a bar chart, a table of 2 rows, the file names.csv to download.',
  });
});
