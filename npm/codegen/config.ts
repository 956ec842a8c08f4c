// A codegen config, as data.

export type Options = Record<string, unknown>;

/** Plugins, paths, globs or URLs. Each stands alone, or is the key of its options. */
export type Entries = string | Options | Entries[] | undefined;

export interface Output {
  schema?: Entries;
  documents?: Entries;
  externalDocuments?: Entries;
  config?: Options;
  plugins?: Entries;
  preset?: string | Options;
  documentTransforms?: Entries[];
  hooks?: Options;
  overwrite?: unknown;
}

export interface Config extends Output, Options {
  generates?: Record<string, Output | Entries[] | null> | null;
}

export function outputsOf({ generates }: Config): [file: string, output: Output][] {
  return Object.entries(generates ?? {}).map(([file, given]) => [
    file,
    Array.isArray(given) ? { plugins: given } : { ...given },
  ]);
}

/** The outputs that have this plugin, each with the name that it goes by there and the config that it gets. */
export function ownOutputsOf(root: Config): { file: string; output: Output; plugin: string; config: Options }[] {
  return outputsOf(root).flatMap(([file, output]) => {
    const [plugin, own] = Object.entries(byName(output.plugins)).find(([name]) => isThisPackage(name)) ?? [];
    return plugin ? { file, output, plugin, config: { ...root.config, ...output.config, ...(own as Options) } } : [];
  });
}

/** Each entry's options, by its name. */
export function byName(given: Entries): Options {
  if (Array.isArray(given)) return Object.assign({}, ...given.map(byName));
  return typeof given === 'string' ? { [given]: {} } : (given ?? {});
}

/** Codegen also finds a plugin without its prefix, and by a path. */
export function isThisPackage(name: string): boolean {
  return /^mcp$|(^|[\\/])graphql-codegen-mcp($|[\\/])/.test(name);
}

export const GRAPHQL_FILE = /\.(gql|graphql)s?$/;

/** Codegen reads the `gql` tags of these. */
export const CODE_FILE = /\.([cm]?[jt]sx?|vue|svelte|astro|gts|gjs)$/;

export function isUrl(pointer: string): boolean {
  return /^https?:\/\//.test(pointer);
}

/** The others are URLs, places in git, and GraphQL written in the config. */
export function isPattern(pointer: string): boolean {
  return !/^[a-z][\w+-]+:|\n|\s\{/.test(pointer);
}
