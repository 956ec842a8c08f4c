import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { byName, type Config, type Options, type Output, outputsOf, ownOutputsOf } from '../../codegen/index.js';
import { textOrEmpty } from '../files.js';
import { generateOutput, type Introspect, introspectAsHost } from '../sources/index.js';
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
  // Git may have checked an output out with CRLF.
  const comparable = (text: string): string => (flags.check ? text.replaceAll('\r\n', '\n') : text);
  for (const { file, output, config } of outputs) {
    const content = await generate(output, config);
    const isKept = (output.overwrite ?? root.overwrite) === false && existsSync(file);
    if (!isKept && comparable(content) !== comparable(textOrEmpty(file))) changed.set(file, content);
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

/** Outputs that have the same URL share one introspection of it. */
export function generatorFor(root: Config): (output: Output, config: Options) => Promise<string> {
  const schemas = new Map<string, ReturnType<Introspect>>();
  const shared = {
    cwd: process.cwd(),
    outputs: outputsOf(root).map(([file]) => resolve(file)),
    sort: (root.config?.sort ?? root.sort) !== false,
    ignoreNoDocuments: Boolean(root.ignoreNoDocuments),
    introspect(url: string, options: Options): ReturnType<Introspect> {
      const key = JSON.stringify([url, options]);
      const schema = schemas.get(key) ?? introspectAsHost(url, options, root.config);
      schemas.set(key, schema);
      return schema;
    },
  };
  return (output, config) => {
    const schema = byName([root.schema, output.schema]);
    const documents = byName([root.documents, output.documents]);
    const externalDocuments = byName([root.externalDocuments, output.externalDocuments]);
    return generateOutput({ ...shared, schema, documents, externalDocuments }, config);
  };
}
