// Remakes docs/views.png, a picture of the built-in view in both themes.
import { join } from 'node:path';
import { executeCodegen } from '@graphql-codegen/cli';
import { toolsFromManifest } from 'graphql-codegen-mcp/manifest';
import { callOn, OPERATIONS, SCHEMA, startShop } from '../tests/views/shop.js';
import { launchChromium } from './support/chromium.js';
import { root } from './support/paths.js';
import { main, ScriptError } from './support/process.js';

const CHART = `show.chart({
  type: 'bar',
  title: 'Orders by month',
  labels: ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun'],
  series: [{ name: 'Web', values: [320, 410, 380, 520, 610, 740] }, { name: 'Shop', values: [280, 260, 310, 300, 340, 390] }],
})`;

const THEMES = {
  light: [
    ['Orders', {}, 'td'],
    ['Refund', { orderId: 'A-1041', amount: 129.5, reason: 'Arrived broken' }, 'dd'],
  ],
  dark: [
    ['run_script', { code: CHART }, 'rect'],
    ['Refund', { orderId: 'A-1042', amount: 48 }, 'dd'],
  ],
} as const;

await main(async () => {
  const generates = { 'tools.json': { plugins: ['graphql-codegen-mcp'], config: { emit: 'manifest' } } };
  const { result, error } = await executeCodegen({
    schema: SCHEMA,
    documents: OPERATIONS,
    cwd: root,
    silent: true,
    generates,
  });
  if (!result[0]) throw new ScriptError(`Could not generate the tools: ${error?.message}`);
  const shop = await startShop(toolsFromManifest(JSON.parse(result[0].content)));
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 952, height: 900 }, deviceScaleFactor: 1.5 });
    await page.goto(shop.url);
    let html = '<!doctype html><body style="margin: 0; display: flex; width: fit-content">';
    for (const [theme, calls] of Object.entries(THEMES)) {
      await page.getByLabel('Dark').setChecked(theme === 'dark');
      const background = await page.evaluate('getComputedStyle(document.body).backgroundColor');
      html += `<div style="display: grid; gap: 16px; align-content: start; padding: 16px; background: ${background}">`;
      for (const [tool, args, drawn] of calls) {
        const view = await callOn(page, tool, args);
        await view.locator(drawn).first().waitFor();
        if (theme === 'dark' && tool === 'Refund') {
          await view.getByRole('button', { name: 'Approve' }).click();
          await view.getByText('was applied').waitFor();
        }
        await page.frames()[1]?.waitForFunction('innerHeight >= document.body.offsetHeight');
        const picture = await view.locator('main').screenshot();
        html += `<img width="520" src="data:image/png;base64,${picture.toString('base64')}">`;
      }
      html += '</div>';
    }
    await page.setContent(html);
    await page.locator('body').screenshot({ path: join(root, 'docs/views.png') });
  } finally {
    await browser.close();
    await shop.close();
  }
});
