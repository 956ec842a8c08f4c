// Finds what a config or a schema imports by a relative path. A wrong find costs only one more watch.
import { dirname, join, resolve } from 'node:path';
import { isFile, textOrEmpty } from '../files.js';

/** In JavaScript, TypeScript and GraphQL's `#import`. */
const IMPORT = /(?<=\b(?:from|import|require)[\s(]{0,40}['"])\.\.?(?:\/[^'"\n]*)?(?=['"])/g;
const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.json'];

/** To any depth. An import that is missing gives each name by which it could appear. */
export function importsOf(files: string[]): string[] {
  const found = new Set(files);
  for (const file of found) {
    for (const specifier of textOrEmpty(file).match(IMPORT) ?? []) {
      const names = namesOf(resolve(dirname(file), specifier));
      for (const name of names.some(isFile) ? names.filter(isFile) : names) found.add(name);
    }
  }
  return [...found].filter((file) => !files.includes(file));
}

/** TypeScript imports `a.ts` as `a.js`. */
function namesOf(path: string): string[] {
  const stems = [path.replace(/\.[cm]?js$/, ''), join(path, 'index')];
  return [...stems.flatMap((stem) => EXTENSIONS.map((extension) => stem + extension)), path];
}
