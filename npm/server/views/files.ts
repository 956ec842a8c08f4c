// A team's own view. It is read into memory, so that no request ever names a file on disk.
import { decodeTextFile } from '../../support/index.js';

const MAX_MEBIBYTES = 5;

/** Throws for a file that cannot be served. Node's modules are not imported, so that any platform can bundle this. */
export function readViewFile(toolName: string, path: string): string {
  const fs = globalThis.process?.getBuiltinModule?.('node:fs');
  if (!fs) throw new TypeError(`The view of ${toolName} is a file, which needs the files of Node. Use \`view: true\`.`);
  const file = process.getBuiltinModule('node:path').resolve(path);
  const fault = (what: string): Error => new Error(`The view of ${toolName} is ${file}, which ${what}.`);
  const stats = fs.existsSync(file) ? fs.statSync(file) : undefined;
  if (!stats?.isFile()) throw fault(stats ? 'is not a file' : 'does not exist');
  if (stats.size > MAX_MEBIBYTES * 1024 * 1024) throw fault(`is larger than ${MAX_MEBIBYTES} MiB`);
  const text = decodeTextFile(fs.readFileSync(file));
  if (!text?.trim()) throw fault(text === undefined ? 'is not UTF-8 text' : 'is empty');
  return text;
}
