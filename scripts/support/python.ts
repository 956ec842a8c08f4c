// A virtual environment with Pydantic, the official MCP SDK, Ruff and mypy.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './paths.js';
import { outputOf, run } from './process.js';
import { cache, type Env, type Program, withProgram } from './programs.js';

const REQUIREMENTS = join(root, 'scripts', 'python-requirements.txt');

const PYTHON: Program = {
  // Generated modules need only 3.10, but some of the pinned packages need more.
  title: 'Python 3.11 or later, with venv',
  folder: 'python-3.12',
  condaPackages: ['python=3.12'],
  // Debian's Python comes without ensurepip, which venv needs.
  isUsable: (env) =>
    outputOf('python3', ['-c', 'import sys, ensurepip; print(sys.version_info >= (3, 11))'], env) === 'True',
};

/** Absolute paths. */
export interface PythonTools {
  python: string;
  ruff: string;
  mypy: string;
}

/** The environment's programs. Makes it in the cache if need be. */
export function pythonTools(): PythonTools {
  const env = withProgram(PYTHON);
  const interpreter = outputOf('python3', ['-c', 'import sys; print(sys.base_prefix, sys.version)'], env);
  const key = createHash('sha256').update(`${interpreter}\n`).update(readFileSync(REQUIREMENTS)).digest('hex');
  const link = join(cache, `python-tools-${key.slice(0, 12)}`);
  if (!existsSync(link)) install(link, env);
  const bin = join(link, 'bin');
  return { python: join(bin, 'python'), ruff: join(bin, 'ruff'), mypy: join(bin, 'mypy') };
}

/** A virtual environment cannot be moved, so each caller makes its own, and the first to finish links to it. */
function install(link: string, env: Env): void {
  console.error(`Installing Python packages in ${link}`);
  mkdirSync(cache, { recursive: true });
  const folder = mkdtempSync(`${link}-`);
  try {
    run('python3', ['-m', 'venv', folder], env);
    run(join(folder, 'bin', 'pip'), ['install', '--quiet', '--disable-pip-version-check', '-r', REQUIREMENTS], env);
    symlinkSync(folder, link);
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    if (!existsSync(link)) throw error;
  }
}
