// Makes up for where codegen loses the place of a fault in a document.
import { readFile } from 'node:fs/promises';
import { parse, Source } from 'graphql';
import { readText } from '../files.js';
import type { Context, DocumentFile } from './cli.js';

const GRAPHQL_FILE = /\.(gql|graphql)s?$/;
const TAG = /(gql|graphql)\W*`/i;

export function isNothingFound(error: Error): boolean {
  return error.name === 'NoTypeDefinitionsFound';
}

/**
 * Throws the syntax errors of files that codegen did not deliver. It passes over such a file in silence when its glob
 * matches both code and GraphQL.
 */
export async function checkSyntax(project: Context, files: string[]): Promise<void> {
  const errors: unknown[] = [];
  for (const file of files) {
    if (!GRAPHQL_FILE.test(file) && !TAG.test((await readOrEmpty(file)).replaceAll('\0', ''))) continue;
    await project.loadDocuments({ [file]: { noRequire: true } }).catch(async (error: Error) => {
      if (!isNothingFound(error)) errors.push(await causeOf(file, error));
    });
  }
  if (errors.length > 0) throw new AggregateError(errors);
}

/** In a file that is not UTF-8 a syntax error is only a symptom, and version 5 drops its line. */
async function causeOf(file: string, error: Error): Promise<unknown> {
  try {
    const text = await readText(file);
    if (GRAPHQL_FILE.test(file)) parse(new Source(text, file));
  } catch (cause) {
    return cause;
  }
  return 'locations' in error || error.message.includes(file) ? error : new Error(`${file}: ${error.message}`);
}

/** Codegen's validation counts lines from the start of a gql tag. With blank space before it, they are the file's. */
export async function placedInFile(file: DocumentFile): Promise<DocumentFile> {
  const source = file.document?.definitions[0]?.loc?.source;
  if (!source || !file.location || GRAPHQL_FILE.test(file.location)) return file;
  const padding = paddingOf(source.body, await readOrEmpty(file.location));
  if (padding === '') return file;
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
