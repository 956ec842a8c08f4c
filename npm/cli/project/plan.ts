// Finds this plugin's outputs in a codegen config, and the files that they come from.
import { resolve } from 'node:path';
import { byName, type Context, isPattern, isUrl, outputsOf, ownOutputsOf } from '../../codegen/index.js';

export type Plan = ReturnType<typeof planOf>;

export type Layout = Plan['layout'];

export function planOf(context: Context, chosen: string | undefined) {
  const { cwd, filepath } = context;
  const root = context.getConfig();
  const ours = ownOutputsOf(root);

  const modules = ours.filter(({ config }) => (config.emit ?? 'typescript') === 'typescript');
  if (modules.length === 0) {
    const example = '`tools.ts: { plugins: [graphql-codegen-mcp] }`';
    throw new Error(`${filepath} generates no module of tools. Add ${example} under \`generates\`.`);
  }
  const [module, other] = modules.filter(({ file }) => !chosen || resolve(cwd, file) === resolve(cwd, chosen));
  if (!module || other) throw new Error(`Give --output one of: ${modules.map(({ file }) => file).join(', ')}`);

  // Another module may be of another API, and its faults are not this one's.
  const outputs = ours.filter((entry) => entry === module || !modules.includes(entry));
  const pointers = (key: 'schema' | 'documents' | 'externalDocuments', of = outputs): string[] =>
    Object.keys(byName([root[key], ...of.map(({ output }) => output[key])]));
  // Patterns are globs from `cwd`, and one that starts with `!` leaves files out.
  const layout = {
    cwd,
    configFile: resolve(filepath),
    /** The module's own, with their options. */
    schema: byName([root.schema, module.output.schema]),
    schemaPatterns: pointers('schema').filter(isPattern),
    schemaUrls: pointers('schema', [module]).filter(isUrl),
    /** Those of the module's own operations. */
    operationPatterns: pointers('documents', [module]).filter(isPattern),
    /** Those of every output of the plugin. */
    documentPatterns: [...pointers('documents'), ...pointers('externalDocuments')].filter(isPattern),
    /** The files and folders that codegen writes. */
    outputs: outputsOf(root).map(([file]) => resolve(cwd, file)),
  };
  return { layout, module, outputs };
}
