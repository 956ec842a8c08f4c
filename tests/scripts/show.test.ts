import { expect, test } from 'vitest';
import { connect, failure, MODERN } from '../server/clients.js';
import { viewOf } from '../server/club.js';
import { startScripts } from './support.js';

async function startShowing(options = {}) {
  const scripts = await startScripts(options);
  const client = await connect(MODERN, scripts.url, { views: true });
  return { ...scripts, client, show: (code: string) => client.callTool({ name: 'run_script', arguments: { code } }) };
}

const ALL = `
  show.table({ title: 'Sales', rows: [{ city: 'Ulm', sold: 2 }] });
  show.chart({ type: 'line', labels: [2026], series: [{ name: 'Sold', values: [2] }] });
  show.file({ name: 'sales.md', text: '- Ulm' });`;

test('the view gets what a script shows, and the model one line', async () => {
  const { show, client } = await startShowing();
  const result = await show(ALL);
  expect(result.structuredContent).toEqual({
    result: null,
    shown: 'The person was shown a table of 1 row, a line chart, the file sales.md to download.',
  });
  expect(viewOf(result)?.shown).toEqual([
    { kind: 'table', title: 'Sales', rows: [{ city: 'Ulm', sold: 2 }] },
    { kind: 'chart', type: 'line', labels: ['2026'], series: [{ name: 'Sold', values: [2] }] },
    { kind: 'file', name: 'sales.md', mimeType: 'text/markdown', text: '- Ulm' },
  ]);
  const types = await client.callTool({ name: 'describe_script_tools', arguments: { names: ['Echo'] } });
  expect(types.content).toMatchObject([{ text: expect.stringContaining('declare const show') }]);
});

test('with no view, the result says that nothing could be shown', async () => {
  const { run, client } = await startShowing({ discovery: 'search' });
  const inner = { name: 'run_script', arguments: { code: ALL } };
  for (const result of [await run(ALL), await client.callTool({ name: 'call_read_tool', arguments: inner })]) {
    expect(result.structuredContent).toMatchObject({ shown: expect.stringMatching(/^Nothing could be shown/) });
    expect(JSON.stringify(result)).not.toContain('Ulm');
  }
});

test('no cell of a CSV file is a formula, and the others stay as they are', async () => {
  const text = '=1+1,"@a ""b""",-2.5,"a, -b","c;+d"\r\n -2+3,x=y,-';
  const result = await (await startShowing()).show(`show.file({ name: 'a.CSV', text: ${JSON.stringify(text)} })`);
  expect(viewOf(result)?.shown).toMatchObject([{ text: `'=1+1,"'@a ""b""",-2.5,"a, -b","c;'+d"\r\n '-2+3,x=y,-` }]);
});

test.each([
  ['show.table([{ a: 1 }])', 'show.table: it takes one object'],
  ['show.table({ rows: Array(5001).fill({}) })', '5000 rows'],
  ["show.chart({ type: 'bar', labels: ['a', 'b'], series: [{ name: 'x', values: [1] }] })", 'each of the 2 labels'],
  ["show.file({ name: 'run.bat', text: '' })", 'ends in .csv'],
  ["show.file({ name: '../a.txt', text: '' })", 'plain file name'],
  ["for (;;) show.file({ name: 'a.txt', text: '' })", 'may show 10'],
  ["show.file({ name: 'a.txt', text: 'x'.repeat(1e6) })", '1000000 characters'],
])('%s fails at its line, and nothing is shown', async (code, fault) => {
  const result = await (await startShowing()).show(`show.table({ rows: [] });\n${code}`);
  expect(result).toMatchObject(failure(new RegExp(`line 2.*${fault}`)));
  expect(viewOf(result)).toBeUndefined();
});
