// The host reads every file as UTF-8, and puts U+FFFD in the place of whatever is not.
import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync } from 'node:fs';
import { relative } from 'node:path';
import type { DocumentFile } from '../codegen/index.js';

const REPLACEMENT = '\uFFFD';
const IMPORT = /^#\s*import\s/m;

/** It goes by the documents' text, since the code around a gql tag is never sent. */
export function refuseGarbledDocuments(files: DocumentFile[]): void {
  const suspects = files.filter(hasReplacement).flatMap(({ location }) => location ?? []);
  const errors = [...new Set(suspects)].filter((path) => existsSync(path)).flatMap(encodingError);
  if (errors.length > 0) throw new Error(errors.join('\n'));
}

/** The host may print `rawSDL` anew, without the comments, and a transform may leave a node with no source. */
function hasReplacement({ rawSDL, document }: DocumentFile): boolean {
  const texts = new Set([rawSDL, ...(document?.definitions ?? []).map(({ loc }) => loc?.source?.body)]);
  return [...texts].some((text) => text?.includes(REPLACEMENT));
}

function encodingError(path: string): string | [] {
  const bytes = readFileSync(path);
  const text = bytes.toString();
  const isOwn = !isUtf8(bytes);
  // A file that is UTF-8 may hold that character on purpose.
  const at = isOwn ? text.indexOf(REPLACEMENT) : text.includes(REPLACEMENT) ? -1 : text.search(IMPORT);
  if (at < 0) return [];
  const lines = text.slice(0, at).split(/\r\n?|\n/);
  return (
    `${relative(process.cwd(), path)}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}: error: ` +
    `${isOwn ? 'this file' : 'an imported file'} is not UTF-8, so its text would reach the API or the model garbled\n` +
    '  help: it may be in a Windows code page, such as Windows-1252. Save it as UTF-8'
  );
}
