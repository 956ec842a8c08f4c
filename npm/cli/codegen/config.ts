// Finds this plugin's outputs in a codegen config, and the files that they come from.
import { resolve } from 'node:path';
import type { Context, Options, Output, Pointers, Sources } from './cli.js';

/** Codegen also finds a plugin without its prefix, and by a path. */
const OUR_PLUGIN = /^mcp$|(^|[\\/])graphql-codegen-mcp($|[\\/])/;

/** Where a project keeps things. Patterns are globs from `cwd`, and one that starts with `!` leaves files out. */
export interface Layout {
  cwd: string;
  configFile: string;
  schemaPatterns: string[];
  schemaUrls: string[];
  /** Those of the module's own operations. */
  operationPatterns: string[];
  /** Those of every output of the plugin, external documents included. */
  documentPatterns: string[];
  /** The files and folders that codegen writes. */
  outputs: string[];
}

export interface Plan {
  layout: Layout;
  /** The plugin's outputs, by file. */
  outputs: Record<string, Output>;
  moduleFile: string;
  /** The root's and the module's together, and external documents with the others. */
  module: { schema: Options; documents: Options; config: Options };
}

export function planOf(context: Context, chosen: string | undefined): Plan {
  const { cwd, filepath } = context;
  const root = context.getConfig();
  const ours = Object.entries(root.generates ?? {}).flatMap(([file, given]) => {
    const output: Output = Array.isArray(given) ? { plugins: given } : (given ?? {});
    const own = ownPlugin(output)?.[1];
    return own ? { file, output, config: { ...root.config, ...output.config, ...own } } : [];
  });

  const modules = ours.filter(({ config }) => (config.emit ?? 'typescript') === 'typescript');
  if (modules.length === 0) {
    const example = '`tools.ts: { plugins: [graphql-codegen-mcp] }`';
    throw new Error(`${filepath} generates no module of tools. Add ${example} under \`generates\`.`);
  }
  const [module, other] = modules.filter(({ file }) => !chosen || resolve(cwd, file) === resolve(cwd, chosen));
  if (!module || other) throw new Error(`Give --output one of: ${modules.map(({ file }) => file).join(', ')}`);

  // Another module may be of another API, and its faults are not this one's.
  const kept = ours.filter((entry) => entry === module || !modules.includes(entry));
  const ofAll = (key: Key): string[] => Object.keys(pointersOf(key, [root, ...kept.map(({ output }) => output)]));
  const ofModule = (key: Key): Options => pointersOf(key, [root, module.output]);
  return {
    layout: {
      cwd,
      configFile: resolve(filepath),
      schemaPatterns: ofAll('schema').filter(isPattern),
      schemaUrls: Object.keys(ofModule('schema')).filter((pointer) => /^https?:\/\//.test(pointer)),
      operationPatterns: Object.keys(ofModule('documents')).filter(isPattern),
      documentPatterns: [...ofAll('documents'), ...ofAll('externalDocuments')].filter(isPattern),
      outputs: Object.keys(root.generates ?? {}).map((file) => resolve(cwd, file)),
    },
    outputs: Object.fromEntries(kept.map(({ file, output }) => [file, output])),
    moduleFile: module.file,
    module: {
      schema: ofModule('schema'),
      documents: { ...ofModule('documents'), ...ofModule('externalDocuments') },
      config: module.config,
    },
  };
}

/** The module's output, changed to give the same tools as data. */
export function asManifest(output: Output): Output {
  const [name, own] = ownPlugin(output) as [string, Options];
  return { ...output, plugins: [{ [name]: { ...own, emit: 'manifest', isForDev: true } }] };
}

/** Gives nothing for an output without this plugin. */
function ownPlugin({ plugins }: Output): [name: string, config: Options] | undefined {
  const entries = [plugins ?? []].flat().flatMap((plugin) => Object.entries(withOptions(plugin)));
  const own = entries.find(([name]) => OUR_PLUGIN.test(name));
  return own && [own[0], { ...(own[1] as Options) }];
}

type Key = Exclude<keyof Sources, 'config'>;

function pointersOf(key: Key, levels: Sources[]): Options {
  return withOptions(levels.map((level) => level[key]));
}

function withOptions(given: Pointers): Options {
  if (Array.isArray(given)) return Object.assign({}, ...given.map(withOptions));
  return typeof given === 'string' ? { [given]: {} } : (given ?? {});
}

/** The others are URLs, places in git, and GraphQL written in the config. */
function isPattern(pointer: string): boolean {
  return !/^[a-z][\w+-]+:|\n|\s\{/.test(pointer);
}
