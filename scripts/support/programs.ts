// Finds a program on PATH, or else installs it from conda-forge into a cache.
import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { outputOf, run, ScriptError } from './process.js';

export type Env = NodeJS.ProcessEnv;

// Outside the checkout, so that other clones and git installs reuse the tools.
export const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'graphql-codegen-mcp');

export interface Program {
  /** For messages. */
  title: string;
  /** Its folder in the cache, or an absolute one. */
  folder: string;
  condaPackages: string[];
  /** Whether a good enough version is on this environment's PATH. */
  isUsable(env: Env): boolean;
}

function nodeFrom(major: number): Program {
  return {
    title: `Node ${major} or later`,
    folder: `node-${major}`,
    condaPackages: [`nodejs=${major}`],
    isUsable: (env) => Number.parseInt(outputOf('node', ['--print', 'process.versions.node'], env) ?? '', 10) >= major,
  };
}

export const NODE_24 = nodeFrom(24);
export const NODE_26 = nodeFrom(26);

export const NGINX: Program = {
  title: 'nginx 1.20 or later',
  folder: 'nginx',
  condaPackages: ['nginx'],
  // Older versions lack -e, without which nginx opens the system's error log.
  isUsable: (env) => spawnSync('nginx', ['-e', 'stderr', '-v'], { env }).status === 0,
};

export const VALKEY: Program = {
  title: 'Valkey',
  folder: 'valkey',
  condaPackages: ['valkey-server'],
  isUsable: (env) => isInstalled('valkey-server', env),
};

/** The environment with the program on its PATH. Installs it if need be. */
export function withProgram(program: Program, env: Env = process.env): Env {
  const found = findOrInstall(program, env);
  if (found) return found;
  throw new ScriptError(
    `This needs ${program.title}. Put it on PATH, or install micromamba (https://mamba.readthedocs.io), ` +
      'with which it is set up for you.',
  );
}

/** Undefined where the program is missing and there is no micromamba to install it. */
export function findOrInstall({ title, folder, condaPackages, isUsable }: Program, env: Env): Env | undefined {
  if (isUsable(env)) return env;
  const prefix = resolve(cache, folder);
  const cachedEnv = withBinOf(prefix, env);
  if (isUsable(cachedEnv)) return cachedEnv;
  if (!isInstalled('micromamba', env)) return undefined;

  console.error(`Installing ${title} in ${prefix}`);
  const channel = ['--override-channels', '-c', 'conda-forge'];
  run('micromamba', ['create', '--yes', '--prefix', prefix, ...channel, ...condaPackages], env);
  if (!isUsable(cachedEnv)) throw new ScriptError(`Installed ${title} in ${prefix}, but it does not run.`);
  return cachedEnv;
}

export function isInstalled(command: string, env: Env): boolean {
  return outputOf(command, ['--version'], env) !== undefined;
}

export function withBinOf(prefix: string, env: Env): Env {
  return { ...env, PATH: join(prefix, 'bin') + delimiter + env.PATH };
}
