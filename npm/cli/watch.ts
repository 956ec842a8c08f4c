import { resolve } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { log } from '../support/index.js';
import { fileSet, stepsBetween } from './project/index.js';

/** The system gives no more watches. */
const EXHAUSTED = ['ENOSPC', 'EMFILE'];

/** Watches what these patterns match, in place of what it watched, and gives the files. It keeps no process alive. */
export type Watcher = (cwd: string, patterns: string[]) => Promise<string[]>;

export function createWatcher(onChange: (file: string) => void): Watcher {
  let current: { key: string; watcher: FSWatcher; files: Set<string> } | undefined;
  let backend: 'auto' | 'polling' = 'auto';

  async function open(cwd: string, patterns: string[], key: string): Promise<void> {
    const { roots, has, mayHold } = fileSet(cwd, patterns);
    const files = new Set<string>();
    // On Windows a watch inside the project would block renames above it, and miss a folder that is made anew.
    const outside = roots.map(({ root }) => root).filter((root) => !stepsBetween(cwd, root));
    const watcher = watch([cwd, ...outside], {
      backend,
      persistent: false,
      ignorePermissionErrors: true,
      ignored: (path, stats) => (stats?.isDirectory() ? !mayHold(path) : stats?.isFile() === true && !has(path)),
    });
    watcher.on('all', (event, path) => {
      const file = resolve(path);
      if (event.endsWith('Dir') || !has(file)) return;
      files[event === 'unlink' ? 'delete' : 'add'](file);
      if (current?.watcher === watcher) onChange(file);
    });
    watcher.on('error', (error) => {
      const { code = '', message } = error as NodeJS.ErrnoException;
      if (!EXHAUSTED.includes(code)) log(`A save may be missed: ${message}`);
      else if (backend === 'auto') {
        log(`The system gives no more watches (${code}), so files are polled.`);
        backend = 'polling';
        // Any file may have been saved while nothing watched it.
        void ready
          .then(() => open(cwd, patterns, key))
          .then(() => current?.files.forEach((file) => void onChange(file)));
      }
    });
    const ready = new Promise<void>((done) => watcher.once('ready', done));
    await ready;
    // The last one has listened until now.
    void current?.watcher.close();
    current = { key, watcher, files };
  }

  return async (cwd, patterns) => {
    const key = JSON.stringify([cwd, patterns]);
    if (key !== current?.key) await open(cwd, patterns, key);
    return [...(current?.files ?? [])];
  };
}
