// Makes up for where codegen loses the place of a fault in a document.
import { readFile } from 'node:fs/promises';
import type * as GraphQL from 'graphql';
import { readText } from '../files.js';
import type { Cli, Config, DocumentFile, Options } from './cli.js';

const GRAPHQL_FILE = /\.(gql|graphql)s?$/;
const TAG = /(gql|graphql)\W*`/i;

interface Loader {
  load(file: string, options: Options): Promise<unknown>;
}

/**
 * Throws the syntax errors of files that codegen did not deliver. It passes over such a file in silence when its glob
 * matches both code and GraphQL, and version 5 does not name it.
 */
export async function checkSyntax(cli: Cli, config: Config, files: string[]): Promise<void> {
  const options = { ...config, ...config.config, noRequire: true };
  const errors: unknown[] = [];
  for (const file of files) {
    const isGraphQL = GRAPHQL_FILE.test(file);
    const text = await readOrEmpty(file);
    if (!isGraphQL && !TAG.test(text.replaceAll('\0', ''))) continue;
    const loader: Loader = isGraphQL
      ? new (cli.require('@graphql-tools/graphql-file-loader').GraphQLFileLoader)()
      : new (cli.require('@graphql-tools/code-file-loader').CodeFileLoader)({ pluckConfig: { skipIndent: true } });
    await loader.load(file, { ...options, skipGraphQLImport: true }).catch(async (error: Error) => {
      const syntaxError = 'locations' in error ? error : new Error(`${file}: ${error.message}`);
      // In a file that is not UTF-8, the syntax error is only a symptom.
      errors.push(
        await readText(file).then(
          () => syntaxError,
          (cause: Error) => cause,
        ),
      );
    });
  }
  if (errors.length > 0) throw new AggregateError(errors);
}

/** Codegen's validation counts lines from the start of a gql tag. With blank space before it, they are the file's. */
export async function placedInFile(cli: Cli, file: DocumentFile): Promise<DocumentFile> {
  const source = file.document?.definitions[0]?.loc?.source;
  if (!source || !file.location || GRAPHQL_FILE.test(file.location)) return file;
  const padding = paddingOf(source.body, await readOrEmpty(file.location));
  if (padding === '') return file;
  const { parse, Source }: typeof GraphQL = cli.require('graphql');
  try {
    return { ...file, document: parse(new Source(padding + source.body, source.name)) };
  } catch {
    // A project's own loader may take more than plain GraphQL.
    return file;
  }
}

/** A tag has lost its `${}` parts, so where it is not found whole, it is found by its first line. */
function paddingOf(tag: string, text: string): string {
  const start = tag.search(/\S/);
  const whole = tag.trim();
  const at = text.indexOf(text.includes(whole) ? whole : (whole.split(/\r?\n/, 1)[0] as string));
  if (at < 0) return '';
  const [inFile, inTag] = [text.slice(0, at).split('\n'), tag.slice(0, start).split('\n')];
  const columns = inTag.length > 1 ? 0 : (inFile.at(-1)?.length ?? 0) - start;
  return '\n'.repeat(Math.max(0, inFile.length - inTag.length)) + ' '.repeat(Math.max(0, columns));
}

/** A file may go at any moment, and a location may be no file. */
function readOrEmpty(file: string): Promise<string> {
  return readFile(file, 'utf8').catch(() => '');
}
