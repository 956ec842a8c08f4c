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
}

export interface Config extends Output, Options {
  generates?: Record<string, Output | Entries[] | null>;
  hooks?: Options;
}

export function outputsOf({ generates = {} }: Config): [file: string, output: Output][] {
  return Object.entries(generates).map(([file, given]) => [
    file,
    Array.isArray(given) ? { plugins: given } : { ...given },
  ]);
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
