// Reads a folder into memory, so that no request ever names a file on disk. Node's modules are not imported, so that any
// platform can bundle this.
import { log } from '../../support/index.js';

const MEBIBYTE = 1024 * 1024;
/** In base64, it still fits the 10 MiB that the SDK's stdio client reads of a message. */
const MAX_FILE_BYTES = 5 * MEBIBYTE;
const MAX_FOLDER_BYTES = 64 * MEBIBYTE;
const MAX_ENTRIES = 2000;

/** Kubernetes mounts a ConfigMap as links into a folder that is named for the time of its last update. */
const MOUNTED_VERSION = /^\.\.\d{4}_[\d_.]+$/;

export interface FolderFile {
  /** From the folder, with forward slashes. */
  path: string;
  /** For messages. */
  file: string;
  bytes: Buffer;
}

export interface Folder {
  folder: string;
  files: FolderFile[];
}

/** `isWanted` gets the path of each file, and of each subfolder with a slash after it. */
export function readFolder(option: string, folder: string, isWanted = (_path: string): boolean => true): Folder {
  const fs = globalThis.process?.getBuiltinModule?.('node:fs');
  if (!fs) throw new TypeError(`\`${option}\` cannot be used here: it needs the files of Node. Use \`register\`.`);
  const { isAbsolute, join, relative, resolve, sep } = process.getBuiltinModule('node:path');
  if (!fs.existsSync(folder) || !fs.statSync(folder).isDirectory()) {
    throw new Error(`\`${option}\` names ${resolve(folder)}, which is not a folder.`);
  }
  const root = fs.realpathSync(folder);
  const files: FolderFile[] = [];
  let [entries, totalBytes] = [0, 0];

  function isVisible(real: string): boolean {
    const inside = relative(root, real);
    const names = inside.split(sep).filter((name, depth) => depth > 0 || !MOUNTED_VERSION.test(name));
    return !isAbsolute(inside) && !names.some(isHidden);
  }

  /** `above` has the real paths of the folders that are being read, which a link may lead back to. */
  function visit(prefix: string, above: string[]): void {
    for (const name of fs.readdirSync(join(root, prefix)).sort()) {
      if (isHidden(name)) continue;
      const path = prefix + name;
      const file = join(folder, path);
      const stats = fs.existsSync(file) ? fs.statSync(file) : undefined;
      if (!isWanted(stats?.isDirectory() ? `${path}/` : path)) continue;
      if (++entries > MAX_ENTRIES) throw new Error(`${file} takes ${folder} past ${MAX_ENTRIES} files and folders.`);

      const real = stats && fs.realpathSync(file);
      if (!real || !isVisible(real) || above.includes(real)) {
        log(`${file} is not served: it links outside its folder, to something hidden, in a circle or to nothing.`);
      } else if (stats.isDirectory()) {
        visit(`${path}/`, [...above, real]);
      } else if (stats.isFile()) {
        totalBytes += stats.size;
        if (stats.size > MAX_FILE_BYTES) throw new Error(`${file} is larger than ${MAX_FILE_BYTES / MEBIBYTE} MiB.`);
        if (totalBytes > MAX_FOLDER_BYTES) {
          throw new Error(`${file} takes ${folder} past ${MAX_FOLDER_BYTES / MEBIBYTE} MiB.`);
        }
        files.push({ path, file, bytes: fs.readFileSync(real) });
      }
    }
  }

  visit('', [root]);
  return { folder, files };
}

/** That includes `..`, the way out. */
function isHidden(name: string): boolean {
  return name.startsWith('.');
}

export function hasSameFiles({ files: old }: Folder, { files }: Folder): boolean {
  const isKept = ({ path, bytes }: FolderFile, at: number): boolean =>
    old[at]?.path === path && old[at].bytes.equals(bytes);
  return old.length === files.length && files.every(isKept);
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}
