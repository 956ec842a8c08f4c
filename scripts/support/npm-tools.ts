// Tools from npm that do not run on Node 20, and so stay out of the root install.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { run } from './process.js';
import { cache, type Env, NODE_24, withProgram } from './programs.js';

/** The environment with the packages' commands and Node 24 on its PATH. Installs them in the cache if need be. */
export function withNpmTools(folder: string, packages: string[]): Env {
  const env = withProgram(NODE_24);
  const prefix = join(cache, folder);
  // Written last, so that an interrupted install is done again.
  const installed = join(prefix, '.installed');
  if (!existsSync(installed)) {
    console.error(`Installing ${packages.join(' and ')} in ${prefix}`);
    mkdirSync(prefix, { recursive: true });
    run('npm', ['install', '--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund', ...packages], env);
    writeFileSync(installed, '');
  }
  return { ...env, PATH: join(prefix, 'node_modules', '.bin') + delimiter + env.PATH };
}
