// What is used of the exports of `@graphql-codegen/cli`, which are the same in its versions 5 to 8.
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { DocumentNode, GraphQLSchema } from 'graphql';
import type { Config, Options } from './config.js';

export * from './config.js';

export interface DocumentFile {
  document?: DocumentNode | undefined;
  location?: string | undefined;
  rawSDL?: string | undefined;
  type?: string | undefined;
}

export interface Context {
  cwd: string;
  filepath: string;
  getConfig(): Config;
  updateConfig(config: Config): void;
  loadSchema(pointers: Options): Promise<GraphQLSchema>;
  loadDocuments(pointers: Options, type?: string): Promise<DocumentFile[]>;
}

export interface Cli {
  CodegenContext: new (from: { config: Config }) => Context;
  /** With no flags, it takes those of this process. */
  createContext(flags?: { config?: string; project?: string }): Promise<Context>;
  generate(context: Context, saveToFile: boolean): Promise<{ content: string }[]>;
}

/** Its two builds load plugins differently. This gives that of `command`, or of the project's `graphql-codegen`. */
export async function loadCli(command?: string): Promise<Cli> {
  const require = createRequire(command ?? resolve('package.json'));
  const packageFile = require.resolve('@graphql-codegen/cli/package.json');
  const { bin, exports } = require(packageFile);
  const inPackage = (file: string): string => resolve(dirname(packageFile), file);
  const esm = inPackage(exports['.'].import.default);
  const isEsm = dirname(esm) === dirname(command ?? inPackage(bin['graphql-codegen']));
  return isEsm ? import(pathToFileURL(esm).href) : require('@graphql-codegen/cli');
}
