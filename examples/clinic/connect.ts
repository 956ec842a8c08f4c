// Starts the example's servers as child processes, and connects to them as a client would.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { Client, type ClientOptions, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const CLIENT_INFO = { name: 'clinic-demo', version: '1.0.0' };
const cwd = fileURLToPath(new URL('.', import.meta.url));

/** Starts `server.ts` and connects to it, as a desktop client would. Closing the client stops it. */
export async function connectToServer(apiUrl: string, apiToken = ''): Promise<Client> {
  const client = new Client(CLIENT_INFO);
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: ['--import', 'tsx', 'server.ts'],
      cwd,
      // The child inherits few variables, and it has to agree with the backend on what time it is.
      env: { CLINIC_API_URL: apiUrl, CLINIC_API_TOKEN: apiToken, ...(process.env.TZ && { TZ: process.env.TZ }) },
    }),
  );
  return client;
}

export interface HttpServerProcess {
  url: string;
  /** Sends SIGTERM, and gives the exit code. */
  stop(): Promise<number | null>;
}

/** Starts `http-server.ts` on a free port. */
export async function startHttpServer(apiUrl: string, issuer = ''): Promise<HttpServerProcess> {
  const env = { ...process.env, PORT: '0', CLINIC_API_URL: apiUrl, CLINIC_ISSUER: issuer };
  const child = spawn(process.execPath, ['--import', 'tsx', 'http-server.ts'], { cwd, env });
  const exited = once(child, 'exit');
  const log = text(child.stderr);
  for await (const url of createInterface(child.stdout)) {
    return {
      url,
      async stop() {
        child.kill('SIGTERM');
        await exited;
        return child.exitCode;
      },
    };
  }
  throw new Error(`http-server.ts did not start:\n${await log}`);
}

export async function connectWithToken(url: string, token: string, options?: ClientOptions): Promise<Client> {
  const client = new Client(CLIENT_INFO, options);
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  return client;
}
