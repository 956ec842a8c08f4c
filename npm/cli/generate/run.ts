import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import {
  byName,
  type Config,
  type DocumentFile,
  type Options,
  type Output,
  outputsOf,
  ownOutputsOf,
} from '../../codegen/index.js';
import { plugin } from '../../plugin/index.js';
import { textOrEmpty } from '../files.js';
import { type Introspect, introspectAsHost, loadDocuments, loadSchema, nothingFound } from '../sources/index.js';
import { readConfig, refuseHostFeatures } from './config.js';
import type { GenerateFlags } from './index.js';

export async function runGenerate(flags: GenerateFlags): Promise<void> {
  const root = await readConfig(flags.config);
  const outputs = ownOutputsOf(root);
  if (outputs.length === 0) throw new Error('No output under `generates` has the plugin graphql-codegen-mcp.');
  for (const { file, output } of outputs) refuseHostFeatures(root, file, output);

  // Nothing is written unless all of it can be.
  const generate = generatorFor(root);
  const changed = new Map<string, string>();
  for (const { file, output, config } of outputs) {
    const content = await generate(output, config);
    const isKept = (output.overwrite ?? root.overwrite) === false && existsSync(file);
    if (!isKept && content !== textOrEmpty(file)) changed.set(file, content);
  }

  for (const [file, content] of changed) {
    if (!flags.check) {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
    }
    console.log(flags.check ? `${file} is out of date.` : `Wrote ${file}`);
  }
  if (changed.size === 0) console.log('All is up to date.');
  else if (flags.check) process.exitCode = 1;
  const others = outputsOf(root).flatMap(([file]) => (outputs.some((own) => own.file === file) ? [] : file));
  if (others.length > 0)
    console.error(`Left to \`npx graphql-codegen\`, as other plugins' outputs: ${others.join(', ')}`);
}

/** Outputs that have the same sources share one reading of them. */
export function generatorFor(root: Config): (output: Output, config: Options) => Promise<string> {
  const cwd = process.cwd();
  const written = outputsOf(root).map(([file]) => resolve(file));
  const introspect: Introspect = (url, options) => introspectAsHost(url, options, root.config);
  const sorts = (root.config?.sort ?? root.sort) !== false;
  const schemaAt = byValue((pointers) => loadSchema(pointers, cwd, sorts, introspect));
  const documentsAt = byValue((pointers) => loadDocuments(pointers, cwd, written));

  return async (output, config) => {
    const pointers = (key: 'schema' | 'documents' | 'externalDocuments'): Options => byName([root[key], output[key]]);
    async function documents(key: 'documents' | 'externalDocuments'): Promise<DocumentFile[]> {
      const files = await documentsAt(pointers(key));
      if (files.length > 0 || root.ignoreNoDocuments || Object.keys(pointers(key)).length === 0) return files;
      throw nothingFound(key, pointers(key));
    }
    const schema = await schemaAt(pointers('schema'));
    const own = await documents('documents');
    const locations = new Set(own.map(({ location }) => location));
    const external = (await documents('externalDocuments')).filter(({ location }) => !locations.has(location));
    return plugin(schema, [...own, ...external.map((file) => ({ ...file, type: 'external' }))], config);
  };
}

function byValue<Value>(load: (pointers: Options) => Value): typeof load {
  const loaded = new Map<string, Value>();
  return (pointers) => {
    const key = JSON.stringify(pointers);
    if (!loaded.has(key)) loaded.set(key, load(pointers));
    return loaded.get(key) as Value;
  };
}
