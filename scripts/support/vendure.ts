// Starts Vendure's admin API on loopback, with an empty shop in memory: a real API that refuses writes by error members.
// Vendure is under the GPL, so it runs as a program of its own and nothing here imports it.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startDaemon } from './daemon.js';
import { withNpmTools } from './npm-tools.js';
import { answers, freePort } from './ports.js';
import { ScriptError } from './process.js';
import { cache, type Env } from './programs.js';

const VERSION = '3.8.2';
const FOLDER = `vendure-${VERSION}`;

const START = "require('@vendure/core').bootstrap(JSON.parse(process.argv[1]))";

export interface Vendure {
  url: string;
  /** Those of the signed-in administrator. */
  headers: Record<string, string>;
  /** Runs an operation as the administrator, apart from the tools under test, and gives its data. */
  query<Data = unknown>(query: string, variables?: object): Promise<Data>;
  stop(): Promise<void>;
}

/** Its optional `re2` stays unbuilt, since no install script runs, and Vendure does without it. */
export function installVendure(): Env {
  return withNpmTools(FOLDER, [`@vendure/core@${VERSION}`, 'sql.js@1.17.0']);
}

export async function startVendure(): Promise<Vendure> {
  const env = {
    ...installVendure(),
    NODE_PATH: join(cache, FOLDER, 'node_modules'),
    VENDURE_DISABLE_TELEMETRY: 'true',
  };
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const url = `${origin}/admin-api`;
  const superadminCredentials = { identifier: 'superadmin', password: crypto.randomUUID() };
  const config = {
    apiOptions: { hostname: '127.0.0.1', port, cors: false },
    authOptions: { tokenMethod: 'bearer', superadminCredentials },
    dbConnectionOptions: { type: 'sqljs', synchronize: true },
    paymentOptions: { paymentMethodHandlers: [] },
  };

  const cwd = mkdtempSync(join(tmpdir(), 'graphql-codegen-mcp-vendure-'));
  let stopDaemon: (() => Promise<void>) | undefined;
  async function stop(): Promise<void> {
    await stopDaemon?.();
    rmSync(cwd, { recursive: true, force: true });
  }

  try {
    const isReady = () => answers(`${origin}/health`);
    stopDaemon = await startDaemon(['node', '--eval', START, JSON.stringify(config)], { env, cwd }, isReady);
    const headers = await signIn(url, superadminCredentials);
    const query = async <Data>(text: string, variables?: object) =>
      (await post<Data>(url, headers, text, variables)).data;
    return { url, headers, query, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function signIn(url: string, credentials: object): Promise<Record<string, string>> {
  const login = `mutation ($identifier: String!, $password: String!) {
    login(username: $identifier, password: $password) { __typename }
  }`;
  const { data, response } = await post(url, {}, login, credentials);
  const token = response.headers.get('vendure-auth-token');
  if (!token) throw new ScriptError(`Vendure gave no token: ${JSON.stringify(data)}`);
  return { authorization: `Bearer ${token}` };
}

async function post<Data>(url: string, headers: Record<string, string>, query: string, variables?: object) {
  const response = await fetch(url, {
    method: 'POST',
    headers: { ...headers, 'content-type': 'application/json' },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = (await response.json()) as { data: Data; errors?: unknown };
  if (errors) throw new ScriptError(`Vendure answered with errors: ${JSON.stringify(errors)}`);
  return { data, response };
}
