// Tells which files changed. Folders are watched, since a file's watch is lost when an editor renames another over it.
// An event is only a reason to look: what changed is told by comparing the files' states.
import { existsSync, type FSWatcher, realpathSync, statSync, watch } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import picomatch from 'picomatch';
import { globSync } from 'tinyglobby';
import { log } from '../../support/index.js';

/** Lets an editor finish the steps of one save. */
const SETTLE_MS = 30;
/** For where the system gives no more watches. */
const POLL_MS = 500;

export interface Watched {
  cwd: string;
  patterns: string[];
  /** Absolute paths, which are not read as globs. */
  files: string[];
}

/** A stamp for each file that exists, by its absolute path. */
export type Snapshot = Map<string, string>;

export interface Watcher {
  /** Watches these from now on, and gives their present state. */
  look<Kind extends string>(kinds: Record<Kind, Watched>): Record<Kind, Snapshot>;
  /** Resolves when something may have changed since the last look. It keeps no process alive. */
  stirred(): Promise<void>;
}

export function changedFiles(before: Snapshot, after: Snapshot): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((file) => before.get(file) !== after.get(file));
}

export function createWatcher(): Watcher {
  let watches: FSWatcher[] = [];
  let stirred: Promise<void>;
  let stir: () => void;
  let timer: NodeJS.Timeout | undefined;
  let hasPolled = false;

  function stirIn(ms: number): void {
    timer ??= setTimeout(() => stir(), ms).unref();
  }

  function watchFolder(folder: string): FSWatcher[] {
    const onEvent = (): void => stirIn(SETTLE_MS);
    try {
      return [watch(folder, { persistent: false }, onEvent).on('error', onEvent)];
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== 'ENOENT' && !hasPolled) {
        log(`${folder} cannot be watched (${code}), so files are checked every ${POLL_MS} ms.`);
        hasPolled = true;
      }
      stirIn(POLL_MS);
      return [];
    }
  }

  function look<Kind extends string>(kinds: Record<Kind, Watched>): Record<Kind, Snapshot> {
    clearTimeout(timer);
    timer = undefined;
    stirred = new Promise((resolve) => {
      stir = resolve;
    });

    // All are watched anew, since a folder may have been replaced by another of its name.
    const old = watches;
    const entries = Object.entries<Watched>(kinds);
    const folders = new Set(entries.flatMap(([, watched]) => foldersOf(watched)));
    watches = [...folders].flatMap(watchFolder);
    const found = entries.map(([kind, watched]) => [kind, filesOf(watched)] as const);
    const behindLinks = new Set(found.flatMap(([, files]) => files.flatMap(realFolder)));
    watches.push(...[...behindLinks].filter((folder) => !folders.has(folder)).flatMap(watchFolder));
    for (const watcher of old) watcher.close();

    const snapshots = found.map(([kind, files]) => [kind, new Map(files.flatMap(stampOf))]);
    return Object.fromEntries(snapshots);
  }

  return { look, stirred: () => stirred };
}

function filesOf({ cwd, patterns, files }: Watched): string[] {
  // One by one, since patterns with no folder in common would have everything between them searched.
  const ignore = patterns.filter(isNegated).map((pattern) => pattern.slice(1));
  const matches = patterns
    .filter((pattern) => !isNegated(pattern))
    .flatMap((pattern) => {
      const path = resolve(cwd, pattern);
      if (attempt(() => statSync(path))?.isFile()) return path;
      return globSync(pattern, { cwd, absolute: true, ignore: [...ignore, ...packagesUnlessNamed(pattern)] });
    });
  return [...files, ...matches.map((file) => resolve(file))];
}

/** Where a file that matches could appear, and above that, where the folder itself could be replaced. */
function foldersOf({ cwd, patterns, files }: Watched): string[] {
  const ofPatterns = patterns
    .filter((pattern) => !isNegated(pattern))
    .flatMap((pattern) => {
      const { base, glob } = picomatch.scan(pattern, { unescape: true });
      const top = isAbsolute(base) ? base : resolve(cwd, base);
      if (!attempt(() => statSync(top))?.isDirectory()) return upToExisting(dirname(top));
      const isDeep = glob === '' || /\/|\*\*/.test(glob);
      const options = { cwd: top, absolute: true, onlyDirectories: true, ignore: packagesUnlessNamed(glob) };
      const below = isDeep ? globSync('**', options).map((folder) => resolve(folder)) : [];
      return [...(top === cwd ? [] : [dirname(top)]), top, ...below];
    });
  return [cwd, ...files.flatMap((file) => upToExisting(dirname(file))), ...ofPatterns];
}

function upToExisting(folder: string): string[] {
  return existsSync(folder) || dirname(folder) === folder ? [folder] : upToExisting(dirname(folder));
}

function packagesUnlessNamed(pattern: string): string[] {
  return pattern.includes('node_modules') ? [] : ['**/node_modules/**'];
}

function isNegated(pattern: string): boolean {
  return pattern.startsWith('!');
}

function realFolder(file: string): string[] {
  return attempt(() => [dirname(realpathSync.native(file))]) ?? [];
}

function stampOf(file: string): [string, string][] {
  const stats = attempt(() => statSync(file));
  return stats ? [[file, `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`]] : [];
}

/** A file may go at any moment. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
