// Builds what runs in a browser, with its libraries inside. Each page is a module that exports its HTML.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../support/paths.js';
import { ScriptError } from '../support/process.js';
import type { Step } from './step.js';

const SOURCE = join(root, 'npm/view');

/** The title of each folder's page. */
const PAGES = { 'built-in': 'Result', dev: 'Views' };

/** The MCP packages share one licence. */
const LICENCES = { mcp: '@modelcontextprotocol/ext-apps', zod: 'zod' };

export const browserStep: Step = {
  name: 'browser',
  inputs: ['npm/view', 'package-lock.json', 'scripts/build/browser.ts'],
  async build(outDir) {
    mkdirSync(join(outDir, 'pages'));
    for (const [name, title] of Object.entries(PAGES)) {
      const html = await pageOf(name, title);
      writeFileSync(join(outDir, `pages/${name}.cjs`), `module.exports = ${JSON.stringify(html)};\n`);
    }
    mkdirSync(join(outDir, 'view'));
    writeFileSync(join(outDir, 'view/index.js'), await bundle('index.ts', 'esm'));
    writeFileSync(join(outDir, 'view/index.cjs'), await bundle('index.ts', 'cjs'));
    for (const [name, library] of Object.entries(LICENCES)) {
      copyFileSync(join(root, 'node_modules', library, 'LICENSE'), join(outDir, `LICENSE-${name}`));
    }
  },
};

async function pageOf(name: string, title: string): Promise<string> {
  const script = await bundle(`${name}/main.ts`, 'iife');
  if (/<\/script|<!--/i.test(script))
    throw new ScriptError(`The script of the ${name} page would end its own element.`);
  const style = ['theme.css', `${name}/style.css`].map((file) => readFileSync(join(SOURCE, file), 'utf8')).join('');
  return (
    '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">' +
    `<title>${title}</title><style>${style.replace(/(\/\*.*?\*\/|\s)+/gs, ' ')}</style><body><script>${script}</script></html>`
  );
}

async function bundle(entry: string, format: 'iife' | 'esm' | 'cjs'): Promise<string> {
  // Loaded here to keep a build with nothing to do quick.
  const { build } = await import('rolldown');
  const { output } = await build({
    cwd: root,
    input: join(SOURCE, entry),
    platform: 'browser',
    transform: { target: 'es2022' },
    moduleTypes: { '.css': 'text' },
    write: false,
    output: { format, minify: true, codeSplitting: false },
  });
  return output[0].code;
}
