// Reads a file that a caller on stdio names by its path, if it is inside one of `uploadFolders`.
import type { ReadFile } from '../../runtime/call/index.js';
import { OptionsError } from '../../support/index.js';

// Not imported, so that any platform can bundle `createHandler`.
const { constants, open, realpath, stat } = process.getBuiltinModule('node:fs/promises');
const { basename, isAbsolute, relative, resolve, sep } = process.getBuiltinModule('node:path');

/** Without the last, to open a named pipe would wait for its writer. */
const FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

export async function openUploadFolders(given: readonly string[]): Promise<ReadFile> {
  const { default: mime } = await import('mime');
  const listed = given.map((folder) => resolve(folder));
  const real = await Promise.all(listed.map(realFolder));

  async function read(path: string, maxBytes: number): Promise<Uint8Array<ArrayBuffer> | undefined> {
    // As it is written first, so that a path which is plainly outside touches no disk or network share.
    const target = isInside(path, [...listed, ...real]) && (await realpath(path));
    if (!target || !isInside(target, real) || !(await stat(target)).isFile()) throw new Error('It is out of reach.');
    const handle = await open(target, FLAGS);
    try {
      // A folder on the way may have been swapped for a link since the check.
      const [opened, again, named] = [await handle.stat(), await realpath(target), await stat(target)];
      const isSame = again === target && opened.ino === named.ino && opened.dev === named.dev;
      if (!isSame || !opened.isFile()) throw new Error('It has changed.');
      if (opened.size > maxBytes) return undefined;
      // A file that grows meanwhile is read only to one byte past the limit.
      const chunks = await handle.createReadStream({ end: maxBytes, autoClose: false }).toArray();
      return Buffer.concat(chunks);
    } finally {
      await handle.close();
    }
  }

  return async (path, maxBytes) => {
    const whole = resolve(listed[0] as string, path);
    const bytes = await read(whole, maxBytes).catch(() => {
      // One message for every cause, so that it does not tell what exists elsewhere.
      throw new Error(
        `expected the path of a regular file that can be read and is not hidden, inside ${listed.join(' or ')}`,
      );
    });
    return bytes && { name: basename(whole), mimeType: mime.getType(whole) ?? 'application/octet-stream', bytes };
  };
}

async function realFolder(folder: string, index: number): Promise<string> {
  const stats = await stat(folder).catch(() => undefined);
  if (stats?.isDirectory()) return realpath(folder);
  const text = `\`uploadFolders\` lists ${folder}, which is no folder that can be read.`;
  throw new OptionsError([{ path: ['uploadFolders', index], text }]);
}

/** A name that starts with a dot leads out of the folder, or to something hidden, such as `.env`. */
function isInside(path: string, folders: readonly string[]): boolean {
  const ways = folders.map((folder) => relative(folder, path));
  return ways.some((way) => !isAbsolute(way) && !way.split(sep).some((name) => name.startsWith('.')));
}
