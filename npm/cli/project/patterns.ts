// Reads the globs of a codegen config as its loaders do.
import { resolve, sep } from 'node:path';
import picomatch from 'picomatch';
import { isFile } from '../files.js';

/** Paths are absolute. */
export interface FileSet {
  /** The files and folders from which the patterns start, each with the glob that follows it, if any. */
  roots: { root: string; glob: string }[];
  has(file: string): boolean;
  mayHold(folder: string): boolean;
}

/** A glob enters these only by name. */
const PASSED_OVER = /^\.|^node_modules$/;

/** A pattern that starts with `!` leaves files out. */
export function fileSet(cwd: string, patterns: string[]): FileSet {
  const all = patterns.map((pattern) => readPattern(cwd, pattern));
  const roots = all.filter(({ negated }) => !negated);
  return {
    roots,
    has: (file) => roots.some((it) => it.has(file)) && !all.some((it) => it.negated && it.has(file)),
    mayHold: (folder) => roots.some((it) => stepsBetween(folder, it.root) || it.enters(folder)),
  };
}

/** Nothing if `path` is not within `folder`. On macOS and Windows, a config may spell a folder in another case. */
export function stepsBetween(folder: string, path: string): string[] | undefined {
  const [outer = [], steps = []] = [folder, path].map((it) => it.split(sep).filter(Boolean));
  const isWithin = outer.every((step, index) => step.toLowerCase() === steps[index]?.toLowerCase());
  return isWithin ? steps.slice(outer.length) : undefined;
}

function readPattern(cwd: string, written: string) {
  // The loaders take a backslash for a separator on every system, and a file's name as it stands.
  const pattern = written.replaceAll('\\', '/');
  const literal = { base: pattern, glob: '', negated: false };
  const { base, glob, negated } = isFile(resolve(cwd, pattern)) ? literal : picomatch.scan(pattern);
  const root = resolve(cwd, base);
  const matches = picomatch(glob || '**');
  const isDeep = /^$|\/|\*\*/.test(glob);

  function has(file: string): boolean {
    const steps = stepsBetween(root, file);
    return steps !== undefined && (steps.length === 0 || matches(steps.join('/')));
  }
  const isEntered = (step: string): boolean => isDeep && (!PASSED_OVER.test(step) || glob.includes(step));
  return { root, glob, negated, has, enters: (folder: string) => stepsBetween(root, folder)?.every(isEntered) };
}
