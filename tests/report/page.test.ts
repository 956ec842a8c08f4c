import { pathToFileURL } from 'node:url';
import type { BrowserContext, Page } from 'playwright-core';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../scripts/support/chromium.js';
import type { Input } from '../support/codegen.js';
import { connect } from '../support/mcp.js';
import { generateWith } from '../support/outputs.js';
import { CLEAN, FLAWED } from './flawed-project.js';

// A fresh machine installs Chromium first.
const LAUNCH_TIMEOUT_MS = 600_000;

// Pages share it, since a new one takes longer than a test.
let context: BrowserContext;
beforeAll(async () => {
  const browser = await launchChromium();
  context = await browser.newContext();
  return () => browser.close();
}, LAUNCH_TIMEOUT_MS);

/** Opens a project's report from disk. The test fails if the page asks for anything else, or logs an error. */
async function openReport(input: Input) {
  const generated = await generateWith('report', input);
  const url = pathToFileURL(generated.outputPath).href;
  const page = await context.newPage();
  const trouble: string[] = [];
  page.on('request', (request) => request.url() !== url && trouble.push(request.url()));
  page.on('console', (message) => trouble.push(message.text()));
  page.on('pageerror', (error) => trouble.push(error.message));
  onTestFinished(async () => {
    await page.close();
    expect(trouble).toEqual([]);
  });
  await page.goto(url);
  const listed = async () => (await connect('SDK 2', generated.tools, { endpoint: 'http://127.0.0.1/graphql' })).listed;
  return { page, listed };
}

async function openTool(page: Page, name: string): Promise<unknown> {
  await page.click(`#tool-${name} summary`);
  return JSON.parse((await page.textContent(`#tool-${name} pre`)) ?? '');
}

const LIBRARY: Input = {
  schema: CLEAN.schema,
  operations: `
    # Find a book
    query find("What to match" $where: Wide, $tree: Tree!, $price: Money) @mcpTool(meta: { ui: [1, null] }, scopes: "read") {
      book(where: $where, tree: $tree, price: $price) { ...Card }
    }
    query title { book { ...Card } }
    # Сохранить всё
    mutation save @mcpTool(annotations: { idempotentHint: true }) { save { userErrors { message } } }
    query hidden @mcpTool(exclude: true) { book { title } }
    fragment Card on Book { title price }`,
};

test.each([
  {},
  { inputSchemaBudget: false, describeOutput: true },
  { outputSchema: false },
  { clientProfile: 'openai-strict' },
  { clientProfile: 'gemini' },
])('with %j, the page shows each tool as a client lists it', async (config) => {
  const { page, listed } = await openReport({ ...LIBRARY, config });
  const tools = await listed();
  expect(tools).toHaveLength(3);
  expect(await page.locator('.tool').count()).toBe(3);
  for (const tool of tools) expect(await openTool(page, tool.name)).toEqual(tool);
});

test('the bars are in order of cost, and as long as their tools', async () => {
  const { page, listed } = await openReport(LIBRARY);
  const costs = (await listed()).map((tool) => ({ name: tool.name, bytes: Buffer.byteLength(JSON.stringify(tool)) }));
  costs.sort((a, b) => b.bytes - a.bytes);
  expect(await page.locator('.name code').allTextContents()).toEqual(costs.map(({ name }) => name));

  for (const { name, bytes } of costs) {
    const bar = page.locator(`#tool-${name} .bar`);
    const [whole, ...parts] = await Promise.all([bar, ...(await bar.locator('i').all())].map((it) => it.boundingBox()));
    const drawn = parts.reduce((sum, part) => sum + (part?.width ?? 0), 0);
    expect(drawn / (whole?.width ?? 0)).toBeCloseTo(bytes / (costs[0]?.bytes ?? 0), 2);
  }
  expect(await page.textContent('#tool-Title .size')).toBe(`${costs.find(({ name }) => name === 'Title')?.bytes} B`);
});

test.each(Object.entries(FLAWED))('%s is a finding', async (finding, { input, mentions }) => {
  const { page } = await openReport(input);
  expect(await page.textContent(`.finding#${finding}`)).toContain(mentions);
});

test('a clean project has no findings', async () => {
  const { page } = await openReport(CLEAN);
  expect(await page.locator('.finding').count()).toBe(0);
  expect(await page.innerText('body')).toContain('Nothing to report');
});

test('the filter hides tools, and a link in a finding opens one even so', async () => {
  const { page } = await openReport(LIBRARY);
  await page.fill('input', 'WRITES');
  expect(await page.locator('.tool:visible .name code').allTextContents()).toEqual(['Save']);
  await page.click('#cut-input a');
  expect(await page.innerText('#tool-Find table')).toMatch(/tree required\s+Tree/);
});

test('text from the schema and the config stays text', async () => {
  const text = `</script></summary><img src=x onerror="console.log(1)"><script>console.log(2)</script><!--<script> &lt; {name} \`<b>\` '\u2028`;
  const quoted = JSON.stringify(text);
  const { page, listed } = await openReport({
    schema: `type Query { echo(${quoted} text: String = ${quoted}): String @deprecated(reason: ${quoted}) }`,
    operations: `query echo($text: String = ${quoted}) { echo(text: $text) }`,
    config: {
      describeOutput: true,
      tools: {
        echo: {
          title: text,
          description: text,
          scopes: { anyOf: ['<img/src=x>', '<img/src=y>'] },
          meta: { [text]: text },
        },
      },
    },
  });
  expect(await openTool(page, 'Echo')).toEqual((await listed())[0]);
  expect(await page.textContent('.description')).toContain(text.trim());
  expect(await page.textContent('td:last-child')).toContain(text.trim());
  expect(await page.textContent('.tool p')).toContain('<img/src=x>');
  expect(await page.locator('img, .tool b').count()).toBe(0);
  expect(await page.locator('script').count()).toBe(2);
});

test('nothing overflows a phone', async () => {
  const { page } = await openReport({ ...LIBRARY, config: { tools: { find: { name: 'W'.repeat(64) } } } });
  await page.setViewportSize({ width: 360, height: 700 });
  await openTool(page, 'W'.repeat(64));
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
});

test('says for each write what shows that it was applied', async () => {
  const { page } = await openReport({
    schema: `${CLEAN.schema} type SendPayload { ok: Boolean! } extend type Mutation { send: SendPayload, drop: Boolean }`,
    operations: `
      mutation three { send { __typename } touch { saved { id } } drop }
      mutation stated @mcpTool(appliedWhen: "touch.saved") { touch { __typename } }`,
  });
  const factsOf = (name: string) => page.textContent(`#tool-${name} > p`);
  expect(await factsOf('Three')).toContain(
    'send is applied when send.ok tells of no refusal · touch is applied when touch.saved is not empty · ' +
      'drop is applied when drop is not empty · refused at send.ok.false',
  );
  expect(await factsOf('Stated')).toContain('applied when there is touch.saved');
});
