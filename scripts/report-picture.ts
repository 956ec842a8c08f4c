// Remakes docs/report.png, a picture of the clinic example's report.
import { join } from 'node:path';
import { executeCodegen, loadContext } from '@graphql-codegen/cli';
import { launchChromium } from './support/chromium.js';
import { root } from './support/paths.js';
import { main, ScriptError } from './support/process.js';

await main(async () => {
  const example = (await loadContext(join(root, 'codegen.yml'))).getConfig();
  const generates = { 'report.html': { plugins: ['graphql-codegen-mcp'], config: { emit: 'report' } } };
  const { result, error } = await executeCodegen({ ...example, cwd: root, silent: true, generates });
  if (!result[0]) throw new ScriptError(`Could not generate the report: ${error?.message}`);

  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1000, height: 600 } });
    await page.setContent(result[0].content);
    await page.addStyleTag({ content: 'pre { max-height: 9rem }' });
    await page.click('#tool-SearchClinicByCity summary');
    await page.waitForSelector('pre');
    await page.screenshot({ path: join(root, 'docs/report.png'), fullPage: true });
  } finally {
    await browser.close();
  }
});
