// Starts PostgreSQL on loopback, with its data in a folder of its own.
import { execFileSync, spawnSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startDaemon } from './daemon.js';
import { freePort } from './ports.js';
import { type Env, isInstalled, type Program, withBinOf, withProgram } from './programs.js';

/** Debian keeps each version's programs here, off PATH. */
const DEBIAN_VERSIONS = '/usr/lib/postgresql';

/** PostgreSQL refuses to run as root, so root runs it as `nobody`. */
const account = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;

const POSTGRESQL: Program = {
  title: 'PostgreSQL',
  // `nobody` cannot enter root's home.
  folder: account ? '/var/cache/graphql-codegen-mcp/postgresql' : 'postgresql',
  condaPackages: ['postgresql'],
  isUsable: (env) => ['initdb', 'postgres', 'psql'].every((command) => isInstalled(command, env)),
};

export interface Postgresql {
  url: string;
  /** Runs statements, and gives their rows as lines with `|` between the values. */
  sql(statements: string): string;
  stop(): Promise<void>;
}

export async function startPostgresql(): Promise<Postgresql> {
  const env = withProgram(POSTGRESQL, withDebianVersions({ ...process.env, LC_ALL: 'C' }));
  const folder = mkdtempSync(join(tmpdir(), 'graphql-codegen-mcp-postgresql-'));
  if (account) chownSync(folder, account.uid, account.gid);
  const asOwner = { env, cwd: folder, ...account };
  execFileSync('initdb', ['-D', 'data', '-U', 'postgres', '--auth=trust', '--encoding=UTF8', '--no-sync'], asOwner);

  const port = String(await freePort());
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  const psql = ['--no-psqlrc', '--no-align', '--tuples-only', '--set=ON_ERROR_STOP=1', url];
  const stop = await startDaemon(
    ['postgres', '-D', 'data', '-h', '127.0.0.1', '-p', port, '-k', '', '-F'],
    asOwner,
    () => spawnSync('psql', psql, { env }).status === 0,
  );

  return {
    url,
    sql: (input) => execFileSync('psql', psql, { env, input, encoding: 'utf8' }).trim(),
    async stop() {
      await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

function withDebianVersions(env: Env): Env {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  return versions.reduce((wider, version) => withBinOf(join(DEBIAN_VERSIONS, version), wider), env);
}
