import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { execa } from 'execa';
import { defineTool } from 'graphql-codegen-mcp/server';
import type { BrowserContext, FrameLocator, Page } from 'playwright-core';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../scripts/support/chromium.js';
import { root } from '../../scripts/support/paths.js';
import { createShelf, eventually, startDev } from '../cli/dev-session.js';
import { generate } from '../support/codegen.js';
import { filesOf, snippet } from '../support/snippets.js';
import { typeCheck } from '../support/type-check.js';
import { callOn, OPERATIONS, SCHEMA, startApi, startShop, WORDS } from './shop.js';

// A fresh machine installs Chromium first.
const LAUNCH_TIMEOUT_MS = 600_000;
const MARKUP = '<img src=x onerror="document.body.remove()"></script><b>&amp;';
const REFUND = { orderId: 'A-1041', amount: 129.5 };

const { tools } = await generate({ schema: SCHEMA, operations: OPERATIONS });

let context: BrowserContext;
beforeAll(async () => {
  const browser = await launchChromium();
  context = await browser.newContext({ locale: 'en-GB' });
  return () => browser.close();
}, LAUNCH_TIMEOUT_MS);

/** The test fails if a script throws, or the CSP blocks anything. */
async function open(url: string): Promise<Page> {
  const page = await context.newPage();
  const trouble: string[] = [];
  page.on('console', (message) => /Content.Security.Policy/i.test(message.text()) && trouble.push(message.text()));
  page.on('pageerror', (error) => trouble.push(error.message));
  onTestFinished(async () => {
    await page.close();
    expect(trouble).toEqual([]);
  });
  await page.goto(url);
  return page;
}

async function openShop(...args: [served?: typeof tools, names?: string[], options?: Parameters<typeof startShop>[2]]) {
  const { url, api, close } = await startShop(args[0] ?? tools, args[1], args[2]);
  onTestFinished(async () => void (await close()));
  return { page: await open(url), api };
}

const button = (view: FrameLocator, name: string) => view.getByRole('button', { name, exact: true });
const column = (view: FrameLocator, nth: number) => view.locator(`td:nth-child(${nth})`).allTextContents();
const sees = (view: FrameLocator, text: string) => view.getByText(text).first().waitFor();
const told = (page: Page, how: string) => page.locator('details', { hasText: how }).last().locator('pre').textContent();

async function download(page: Page, view: FrameLocator, label: string): Promise<[name: string, text: string]> {
  const [file] = await Promise.all([page.waitForEvent('download'), button(view, label).click()]);
  return [file.suggestedFilename(), readFileSync(await file.path(), 'utf8')];
}

test('the built-in view is under 300 kB', () => {
  expect(Buffer.byteLength(createRequire(import.meta.url)(join(root, 'dist/pages/built-in.cjs')))).toBeLessThan(
    300_000,
  );
});

describe('a result', () => {
  test('a table pages on, after a failure too, and sorts by keyboard', async () => {
    const { page, api } = await openShop(tools, undefined, { discovery: 'search' });
    const view = await callOn(page, 'call_read_tool', { name: 'Orders', arguments: {} });
    await sees(view, '4 rows so far');
    expect(await view.locator('th').allTextContents()).toEqual(['ID', 'Customer name', 'Status', 'Total']);

    api.before = () => Promise.reject(new Error('The shop is shut'));
    await button(view, 'Load more').click();
    await sees(view, 'The shop is shut');
    api.before = async () => {};
    await page.keyboard.press('Enter');
    await sees(view, '6 rows');
    expect(await view.getByRole('alert').or(button(view, 'Load more')).count()).toBe(0);

    await button(view, 'Total').press('Enter');
    expect(await column(view, 4)).toEqual(['-15', '9.99', '48', '129.5', '1020.25', '–']);
    await page.keyboard.press('Space');
    expect(await column(view, 4)).toEqual(['1020.25', '129.5', '48', '9.99', '-15', '–']);
    expect(await view.locator('[aria-sort=descending]').textContent()).toBe('Total');
  });

  test('markup stays text, no cell of the CSV is a formula, and it fits 360 px in the dark', async () => {
    const names = [MARKUP, '=1+1', ' \t@SUM(A1)', 'a;-2+3\n"+4', 'Zoë-Ann', '-1'];
    const { page } = await openShop(tools, names);
    await page.getByLabel('360 px').check();
    const view = await callOn(page, 'Orders', { first: 6 });
    await sees(view, '6 rows');
    expect(await column(view, 2)).toEqual(names);
    expect(await view.locator('main img, main b').count()).toBe(0);

    const lines = [
      '\uFEFF"id","customer.name","status","total"',
      `"A-1041","${MARKUP.replaceAll('"', '""')}","SHIPPED",129.5`,
      `"A-1042","'=1+1","PAID",48`,
      `"A-1043"," \t'@SUM(A1)","PAID",1020.25`,
      `"A-1044","a;'-2+3\n""'+4","SHIPPED",9.99`,
      '"A-1045","Zoë-Ann","PAID",',
      '"A-1046",-1,"PAID",-15',
    ];
    expect(await download(page, view, 'Download CSV')).toEqual(['orders.csv', `${lines.join('\r\n')}\r\n`]);

    const inView = (expression: string) => page.frames()[1]?.evaluate(expression);
    const background = "getComputedStyle(document.querySelector('.panel')).backgroundColor";
    expect(await inView('document.documentElement.scrollWidth')).toBe(360);
    expect(await inView(background)).toBe('rgb(255, 255, 255)');
    await page.getByLabel('Dark').check();
    await eventually(async () => expect(await inView(background)).toBe('rgb(33, 33, 35)'));
    const params = { styles: { variables: { '--color-background-primary': 'rgb(1, 2, 3)' } } };
    const change = JSON.stringify({ jsonrpc: '2.0', method: 'ui/notifications/host-context-changed', params });
    await page.evaluate(`frames[0].postMessage(${change}, '*')`);
    await eventually(async () => expect(await inView(background)).toBe('rgb(1, 2, 3)'));
  });

  test('a card waits for its record, shows a private field, and says when there is none or a failure', async () => {
    const { page, api } = await openShop(tools, ['Ann']);
    let release = (): void => {};
    const held = new Promise<void>((resolve) => {
      release = resolve;
    });
    api.before = () => held;
    const view = await callOn(page, 'Order', { id: 'A-1041' });
    await sees(view, 'Loading…');
    release();
    await sees(view, 'DE02120300');
    expect(await column(view, 1)).toEqual(['Desk lamp', 'Bulb']);
    expect(await told(page, 'What the model reads')).not.toContain('DE02');

    await sees(await callOn(page, 'Order', { id: 'none' }), 'Nothing was found.');
    await sees(await callOn(page, 'Orders', { after: '9' }), 'There are no rows.');
    api.before = () => Promise.reject(new Error(MARKUP));
    expect(await (await callOn(page, 'Orders')).getByRole('alert').textContent()).toContain(MARKUP);
  });

  test('a hand-written tool is drawn from what it returns', async () => {
    const own = (name: string, result: Record<string, unknown> | string) =>
      defineTool({ name, description: name, view: true, handler: () => result });
    const stock = own('Stock', { shop: 'Leeds', items: [{ product: 'Bulb', left: 4 }] });
    const { page } = await openShop(tools, undefined, { tools: [stock, own('Motto', MARKUP)] });
    const view = await callOn(page, 'Stock');
    await sees(view, 'Leeds');
    expect(await view.locator('th, td').allTextContents()).toEqual(['Product', 'Left', 'Bulb', '4']);
    await sees(await callOn(page, 'Motto'), MARKUP);
  });

  test('a script shows charts, a table and a file', async () => {
    const { page } = await openShop();
    const code = `
      const { nodes } = (await tools.Orders({})).orders;
      const labels = nodes.map((order) => order.customer.name);
      show.chart({ type: 'bar', title: 'Bars', labels, series: [{ name: ${JSON.stringify(MARKUP)}, values: [10, 20, -10, 0] }] });
      show.chart({ type: 'line', title: 'Line', labels, series: [{ name: 'Total', values: nodes.map((order) => order.total) }] });
      show.table({ title: 'Rows', rows: [{ a: 1, b: null }, { b: { c: 'x' } }] });
      show.file({ name: 'a note.txt', mimeType: 'text/plain', text: 'é' });`;
    const view = await callOn(page, 'run_script', { code });
    const bars = view.getByRole('img', { name: 'Bars' }).locator('rect');
    await bars.first().waitFor();
    const numbers = async (name: string) =>
      Promise.all((await bars.all()).map(async (bar) => Number(await bar.getAttribute(name))));
    const [[ten = 0, ...heights], [top = 0, , below]] = [await numbers('height'), await numbers('y')];
    expect(heights.map((height) => Math.round(height / ten))).toEqual([2, 1, 0]);
    expect(below).toBeCloseTo(top + ten);
    expect(await bars.first().textContent()).toBe(`Maya Okafor, ${MARKUP}: 10`);
    expect(await view.getByRole('img', { name: 'Line' }).locator('circle').count()).toBe(4);
    expect(await view.getByRole('region', { name: 'Rows' }).locator('th, td').allTextContents()).toEqual([
      'A',
      'B c',
      '1',
      '–',
      '–',
      'x',
    ]);
    expect(await download(page, view, 'Download')).toEqual(['a note.txt', 'é']);
  });
});

describe('an approval', () => {
  test('shows what is hidden, runs once for two clicks and a replay, and tells the model', async () => {
    const { page, api } = await openShop();
    const args = { ...REFUND, reason: `${MARKUP}\u202Eabc\u200B\u{E0041}` };
    const view = await callOn(page, 'Refund', args);
    await sees(view, WORDS);
    expect(await view.locator('dd').allTextContents()).toEqual(['A-1041', '129.5', `${MARKUP}U+202EabcU+200BU+E0041`]);
    expect(api.refunds).toEqual([]);

    const answers: unknown[] = [];
    page.on('request', (request) => request.postData()?.includes('answer_approval') && answers.push(request));
    await page
      .frames()[1]
      ?.evaluate("{ const [no, yes] = document.querySelectorAll('button'); yes.click(); yes.click(); no.click(); }");
    await sees(view, 'The change was applied.');
    expect(await told(page, 'Message from the view')).toBe('I chose Approve for Refund. The change was applied.');
    expect(await told(page, 'Context from the view')).toContain('REFUNDED');
    expect(answers).toHaveLength(1);

    await page.getByRole('button', { name: 'Show again' }).click();
    await sees(view, 'Refund was approved earlier.');
    await sees(view, 'The change was applied.');
    expect([await view.getByRole('button').count(), answers.length]).toEqual([0, 1]);

    await page.route('**/mcp', (route) =>
      route.request().postData()?.includes('recall_approval') ? route.abort() : route.continue(),
    );
    await page.getByRole('button', { name: 'Show again' }).click();
    await button(view, 'Decline').click();
    await sees(view, 'runs only once');
    await sees(view, 'The change was applied.');
    expect(api.refunds).toEqual([args]);
  });

  test('a decline by keyboard stands when the view is reopened', async () => {
    const { page, api } = await openShop();
    const view = await callOn(page, 'Refund', REFUND);
    await button(view, 'Decline').press('Enter');
    await sees(view, 'Nothing was changed.');
    expect(await told(page, 'Message from the view')).toBe('I chose Decline for Refund. Nothing was changed.');
    await page.getByRole('button', { name: 'Show again' }).click();
    await sees(view, 'Refund was declined earlier.');
    await sees(view, 'Nothing was changed.');
    expect(api.refunds).toEqual([]);
  });

  test('whose decline is stopped on its way claims nothing', async () => {
    const { page } = await openShop();
    const view = await callOn(page, 'Refund', REFUND);
    await sees(view, WORDS);
    await page.route('**/mcp', (route) =>
      route.continue({ postData: route.request().postData()?.replace('"approve":false', '"approve":"no"') ?? '' }),
    );
    await button(view, 'Decline').click();
    await sees(view, 'The answer was not taken.');
  });

  test('whose result is lost claims nothing, and can be sent again', async () => {
    const { page, api } = await openShop();
    const view = await callOn(page, 'Refund', REFUND);
    await sees(view, WORDS);
    await page.route('**/mcp', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await button(view, 'Approve').click();
    await sees(view, 'may have been applied');
    await button(view, 'Send the answer again').click();
    await sees(view, 'The change was applied.');
    expect(api.refunds).toEqual([REFUND]);
  });
});

describe("the manual's own view", () => {
  const PAGE = 'docs/views.md';
  const sources = filesOf([snippet(PAGE, '// order.ts'), snippet(PAGE, '// build-view.mjs')]);
  const operations = OPERATIONS.replace('$id: ID!) @mcpTool(view: true)', '$id: ID!) @mcpTool(view: "order.html")');

  test('is typed from the module, gets its result, and has a write approved', async () => {
    const { project } = await generate({ schema: SCHEMA, operations: OPERATIONS, files: sources });
    const wrong = sources['order.ts']?.replace('orderId:', 'order:').replace('order.status', 'order.state') as string;
    project.write({ 'wrong.ts': wrong });
    const errors = typeCheck(['order.ts', 'wrong.ts'].map(project.path));
    expect(errors).toEqual([expect.stringMatching(/wrong.ts.*'state'/s), expect.stringMatching(/wrong.ts.*'order'/s)]);

    await execa(process.execPath, ['build-view.mjs'], { cwd: project.directory });
    const withOwn = operations.replace('"order.html"', JSON.stringify(project.path('order.html')));
    const { page, api } = await openShop((await generate({ schema: SCHEMA, operations: withOwn })).tools);
    const view = await callOn(page, 'Order', { id: 'A-1041' });
    await sees(view, 'A-1041 is SHIPPED');
    await button(view, 'Refund').click();
    await button(view, 'Decline').click();
    await sees(view, 'did not confirm');
    await button(view, 'Refund').click();
    await button(view, 'Approve').click();
    await sees(view, 'A-1041 is REFUNDED');
    expect(api.refunds).toEqual([REFUND]);
  });

  test('`dev` shows it on loopback, from any folder, and reads it again with the page', async () => {
    const { endpoint, close } = await startApi();
    onTestFinished(close);
    const files = { 'schema.graphql': SCHEMA, 'operations/motto.graphql': operations, 'order.html': '<p>First' };
    const project = createShelf(files);
    const { logs, log } = await startDev(createShelf(), ['--url', endpoint, '--dir', project.directory]);
    await logs('See the views at');
    const url = /See the views at (\S+)/.exec(log())?.[1] as string;
    expect(new URL(url).hostname).toBe('127.0.0.1');

    const page = await open(url);
    await sees(await callOn(page, 'Orders'), 'Maya Okafor');
    await sees(await callOn(page, 'Order', { id: 'A-1041' }), 'First');
    project.write({ 'order.html': '<p>Second' });
    await page.reload();
    await page.getByRole('button', { name: 'Call' }).click();
    await sees(page.frameLocator('iframe'), 'Second');

    await page.getByLabel('Arguments', { exact: true }).fill('[]');
    await page.getByRole('button', { name: 'Call' }).click();
    expect(await page.getByRole('alert').textContent()).toBe('The arguments must be a JSON object.');
  });
});
