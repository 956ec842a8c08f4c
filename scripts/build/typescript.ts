// Builds each entry of the package as ESM and as CommonJS, with declarations for both.
import { chmodSync, copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import { filesIn, root } from '../support/paths.js';
import { run } from '../support/process.js';
import type { Step } from './step.js';

const FORMATS = [
  { format: 'esm', extension: 'js' },
  { format: 'cjs', extension: 'cjs' },
] as const;

/**
 * OpenTelemetry's API is 45 files, which take a tenth of a server's start to load, so the runtime holds what it uses of
 * them. Copies of the API share what is registered, but one ignores what an older one registered: hence the oldest.
 */
const TELEMETRY_API = { name: '@opentelemetry/api', folder: join(root, 'node_modules/oldest-opentelemetry-api') };

/** Of its package, which takes 30 ms to load, the runtime holds only the propagator of trace context. */
const TELEMETRY_CORE = { name: '@opentelemetry/core', folder: join(root, 'node_modules/@opentelemetry/core') };

/** Its build for Node is 74 files, which take 30 ms to load. `start` always needs it. */
const YAML = join(root, 'node_modules/yaml');

const BUNDLED = Object.fromEntries([
  ...[TELEMETRY_API, TELEMETRY_CORE].map(({ name, folder }) => [name, join(folder, 'build/esm/index.js')]),
  ['yaml', join(YAML, 'browser/index.js')],
]);

/**
 * Each file costs Node about a millisecond, so what loads together is one chunk. A module goes to the first that matches.
 * `support` leaves out what imports Zod, which the plugin and the command line start without.
 */
const CHUNKS = Object.entries({
  telemetry: /opentelemetry(-api|\/core)/,
  support: /^npm\/(support\/(?!options|scopes|index)|runtime\/errors\/errors)/,
  runtime: /^npm\/(runtime|support)\//,
  toolset: /^npm\/(toolset|text-search)\//,
  server: /^npm\/server\//,
}).map(([name, pattern]) => ({
  name,
  test: (id: string) => pattern.test(relative(root, id).replaceAll('\\', '/')),
  // What only an `import()` reaches stays apart.
  tags: ['$initial' as const],
}));

export const typescriptStep: Step = {
  name: 'typescript',
  inputs: [
    'npm',
    'package.json',
    'package-lock.json',
    'scripts/build/typescript.ts',
    'tsconfig.json',
    'tsconfig.build.json',
    'dist/wasm/bindings.d.cts',
  ],
  async build(outDir) {
    for (const format of FORMATS) await bundle(outDir, format);
    run('tsc', ['--project', 'tsconfig.build.json', '--outDir', outDir]);
    resolveEngineImports(outDir);
    addCommonJsDeclarations(outDir);
    // Both packages have this licence.
    copyFileSync(join(TELEMETRY_API.folder, 'LICENSE'), join(outDir, 'LICENSE-opentelemetry'));
    copyFileSync(join(YAML, 'LICENSE'), join(outDir, 'LICENSE-yaml'));
    chmodSync(join(outDir, 'cli/index.js'), 0o755);
  },
};

/** One file for each entry starts faster than many. Code that entries share goes in chunks, so it loads once. */
async function bundle(outDir: string, { format, extension }: (typeof FORMATS)[number]): Promise<void> {
  // Loaded here to keep a build with nothing to do quick.
  const { build } = await import('rolldown');
  // No user imports the sandbox: the server starts it as a thread.
  const entries = [...entriesNamedInManifest(extension), ...(format === 'esm' ? ['sandbox'] : [])]
    // browser.ts builds it.
    .filter((name) => name !== 'view');
  await build({
    cwd: root,
    input: Object.fromEntries(entries.map((name) => [name, `./npm/${name}/index.ts`])),
    external: (id) => !id.startsWith('.') && !isAbsolute(id) && !(id in BUNDLED),
    resolve: { alias: BUNDLED },
    platform: 'node',
    transform: { target: 'node20' },
    output: {
      dir: outDir,
      format,
      entryFileNames: `[name]/index.${extension}`,
      chunkFileNames: `chunks/[name].${extension}`,
      codeSplitting: { groups: CHUNKS },
    },
  });
}

/** Naming `dist/NAME/index.js` in `package.json` builds `npm/NAME/index.ts`. */
function entriesNamedInManifest(extension: string): string[] {
  const { exports, bin } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const entryName = new RegExp(`(?<=dist/)[\\w-]+(?=/index\\.${extension}")`, 'g');
  return JSON.stringify([exports, bin]).match(entryName) ?? [];
}

/** Under `moduleResolution: node10`, a user's compiler does not know `#wasm`. Only `engine/` imports it. */
function resolveEngineImports(outDir: string): void {
  for (const name of filesIn(join(outDir, 'engine'))) {
    const file = join(outDir, 'engine', name);
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll("'#wasm'", "'../wasm/index.cjs'"));
  }
}

/** TypeScript takes a declaration's module format from its extension, so CommonJS needs its own set. */
function addCommonJsDeclarations(outDir: string): void {
  const relativeImport = /((?:from |import |import\()['"]\.\.?\/[^'"]+)\.js(?=['"])/g;
  for (const file of filesIn(outDir).filter((name) => name.endsWith('.d.ts'))) {
    const declarations = readFileSync(join(outDir, file), 'utf8').replace(relativeImport, '$1.cjs');
    writeFileSync(join(outDir, file.replace(/\.ts$/, '.cts')), declarations);
  }
}
