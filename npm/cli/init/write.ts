import { lstatSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Files } from './templates.js';

export function refuseToOverwrite(dir: string, names: string[]): void {
  // `existsSync` would miss a dangling link.
  const taken = names.filter((name) => lstatSync(join(dir, name), { throwIfNoEntry: false }));
  if (taken.length === 0) return;
  throw new Error(
    `${resolve(dir)} already has ${taken.join(', ')}. Nothing was written. Give another --dir, or --add to add operations there.`,
  );
}

/** Creates every file or, if one fails, removes what it created. It never opens a file that exists. */
export function writeAll(dir: string, files: Files): void {
  const created: (string | undefined)[] = [];

  function create(path: string, content: string): void {
    created.push(mkdirSync(dirname(path), { recursive: true }));
    writeFileSync(path, '', { flag: 'wx' });
    created.push(path);
    writeFileSync(path, content);
  }

  // While there is a listener, Ctrl-C cannot end the process between two files.
  const finishFirst = (): void => {};
  process.on('SIGINT', finishFirst);
  try {
    for (const [name, content] of Object.entries(files)) create(resolve(dir, name), content);
  } catch (cause) {
    for (const path of created) if (path) rmSync(path, { recursive: true, force: true });
    throw new Error(`${(cause as Error).message}. Nothing was written.`, { cause });
  } finally {
    process.off('SIGINT', finishFirst);
  }
}
