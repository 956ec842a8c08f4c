// Codegen passes over a file that it cannot parse in silence, when its glob matches both code and GraphQL.
import { parse, Source } from 'graphql';
import { type Context, type DocumentFile, GRAPHQL_FILE, type Options } from '../../codegen/index.js';
import { readText, textOrEmpty } from '../files.js';

const TAG = /(gql|graphql)\W*`/i;

/** Having no documents is no fault. Codegen 5's `ignoreNoDocuments` would hide syntax errors too. */
export function loadAnyDocuments(project: Context, pointers: Options, type?: string): Promise<DocumentFile[]> {
  return project.loadDocuments(pointers, type).catch((error: Error) => {
    if (error.name === 'NoTypeDefinitionsFound') return [];
    throw error;
  });
}

/** Throws the syntax errors of these files. */
export async function checkSyntax(project: Context, files: string[]): Promise<void> {
  const errors: unknown[] = [];
  for (const file of files) {
    if (!GRAPHQL_FILE.test(file) && !TAG.test(textOrEmpty(file).replaceAll('\0', ''))) continue;
    await loadAnyDocuments(project, { [file]: { noRequire: true } }).catch(async (error: Error) => {
      errors.push(await causeOf(file, error));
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
