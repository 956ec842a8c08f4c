// Reads the globs of a codegen config as its loaders do.
import { statSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import picomatch from 'picomatch';

/** Paths are absolute. */
export interface FileSet {
  /** The files and folders from which the patterns start. `isGlob` tells a folder that a glob follows. */
  roots: { path: string; isGlob: boolean }[];
  has(file: string): boolean;
  mayHold(folder: string): boolean;
}

/** A glob enters these only by name. */
const PASSED_OVER = /^\.|^node_modules$/;

/** A pattern that starts with `!` leaves files out. */
export function fileSet(cwd: string, patterns: string[]): FileSet {
  const all = patterns.map((pattern) => readPattern(cwd, pattern));
  const included = all.filter(({ negated }) => !negated);
  return {
    roots: included.map(({ root, glob }) => ({ path: root, isGlob: glob !== '' })),
    has: (file) => included.some((it) => it.has(file)) && !all.some((it) => it.negated && it.has(file)),
    mayHold: (folder) => included.some((it) => it.mayHold(folder)),
  };
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function readPattern(cwd: string, written: string) {
  // The loaders take a backslash for a separator on every system, and a file's name as it stands.
  const pattern = written.replaceAll('\\', '/');
  const literal = { base: pattern, glob: '', negated: false };
  const { base, glob, negated } = isFile(resolve(cwd, pattern)) ? literal : picomatch.scan(pattern);
  const root = resolve(cwd, base);
  const matches = picomatch(glob || '**');
  const isDeep = /^$|\/|\*\*/.test(glob);

  function stepsTo(path: string): string[] | undefined {
    const below = relative(root, path);
    const steps = below.split(sep).filter(Boolean);
    return steps[0] === '..' || isAbsolute(below) ? undefined : steps;
  }
  function has(file: string): boolean {
    const steps = stepsTo(file);
    return steps !== undefined && (steps.length === 0 || matches(steps.join('/')));
  }
  const isEntered = (step: string): boolean => isDeep && (!PASSED_OVER.test(step) || glob.includes(step));
  return { root, glob, negated, has, mayHold: (folder: string) => stepsTo(folder)?.every(isEntered) ?? false };
}
