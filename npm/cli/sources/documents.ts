import { isExecutableDefinitionNode } from 'graphql';
import { type DocumentFile, GRAPHQL_FILE, type Options } from '../../codegen/index.js';
import { readText } from '../files.js';
import { parseFile } from './parse.js';
import { filesOf } from './pointers.js';

/** The files that hold an operation or a fragment. */
export async function loadDocuments(pointers: Options, cwd: string): Promise<DocumentFile[]> {
  const files: DocumentFile[] = [];
  for (const location of (await filesOf(pointers, cwd)).filter((file) => GRAPHQL_FILE.test(file))) {
    const document = parseFile(location, await readText(location));
    if (document.definitions.some(isExecutableDefinitionNode)) files.push({ location, document });
  }
  return files;
}
