// A part may import only from the layers below its own, types included, so no cycle can form.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

/** The parts of each of these folders, from the bottom up. Parts that share a layer do not know one another. */
const LAYERS: Record<string, string[]> = {
  '': [
    'codegen csv support wasm',
    'runtime text-search',
    'patterns',
    'manifest',
    'engine sandbox toolset view',
    'agents explore plugin server',
    'cli',
  ],
  runtime: [
    'http shape',
    'operation',
    'errors',
    'result transport',
    'answer files in-process telemetry',
    'call',
    'module',
    'index',
  ],
  server: [
    'added-tools',
    'absent instructions progress store views',
    'elicitation',
    'auth define-tool redis-store',
    'registry',
    'content',
    'options',
    'tools',
    'sdk',
    'http',
    'node',
    'index',
  ],
  explore: ['introspection', 'explorer root-fields', 'index'],
};

const root = new URL('./', import.meta.url);
const sources = readdirSync(root, { recursive: true, encoding: 'utf8' })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => /(?<!\.test)\.ts$/.test(file));

function importsOf(file: string): string[] {
  const specifiers = readFileSync(new URL(file, root), 'utf8').match(/(?<=(?:from |import\()')\.[^']+\.js(?=')/g) ?? [];
  return specifiers.map((specifier) => posix.join(posix.dirname(file), specifier));
}

test.each(Object.entries(LAYERS))('the parts of npm/%s import one way', (folder, layers) => {
  const isInside = (file: string) => !posix.relative(folder, file).startsWith('..');
  const partOf = (file: string) => posix.relative(folder, file).split(/[/.]/)[0] as string;
  const layerOf = (file: string) => layers.findIndex((layer) => layer.split(' ').includes(partOf(file)));
  const files = sources.filter(isInside);

  expect(files.filter((file) => layerOf(file) < 0)).toEqual([]);
  const upward = files.flatMap((file) =>
    importsOf(file)
      .filter((target) => isInside(target) && partOf(target) !== partOf(file) && layerOf(target) >= layerOf(file))
      .map((target) => `${file} imports ${target}`),
  );
  expect(upward).toEqual([]);
});
