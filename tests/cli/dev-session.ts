import type { Client } from '@modelcontextprotocol/client';
import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { execa } from 'execa';
import { expect, onTestFinished, vi } from 'vitest';
import { type ClientKind, connect, MODERN, toolNames } from '../server/clients.js';
import { createProject, type Files, type Project } from '../support/project.js';
import { command, SHELF, UNUSED_URL } from './command.js';

export const CONFIG = `schema: schema.graphql
documents: operations/**/*.graphql
generates:
  tools.ts:
    plugins: [graphql-codegen-mcp]
`;

export function createShelf(files: Files = {}): Project {
  return createProject({
    'codegen.yml': CONFIG,
    'schema.graphql': SHELF,
    'operations/motto.graphql': 'query Motto { motto }',
    ...files,
  });
}

/** The limit only ends a test that would hang. */
export function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  return vi.waitFor(check, { timeout: 60_000, interval: 20 });
}

/** `dev` over HTTP, in a process group of its own as at a terminal. It is stopped after the test. */
export async function startDev(project: Project, flags = ['--url', UNUSED_URL], env: Record<string, string> = {}) {
  const server = execa(command, ['dev', '--port', '0', ...flags], {
    cwd: project.directory,
    env,
    reject: false,
    detached: true,
  });
  onTestFinished(async () => {
    // Asked to stop, it would wait for idle connections. Codegen shares its stderr, so that is awaited too.
    server.kill('SIGKILL');
    await server;
  });
  let log = '';
  server.stderr.on('data', (text) => {
    log += text;
  });
  const logs = (text: string | RegExp): Promise<void> => eventually(() => expect(log).toMatch(text));
  await logs(/Listening on \S+\n|^error: /);
  const url = /Listening on (\S+)/.exec(log)?.[1];
  if (!url) throw new Error(log);
  return { server, url, logs, log: () => log };
}

/** A client that lists the tools only when it is told that they changed. */
export async function follow(target: Parameters<typeof connect>[1], kind: ClientKind = MODERN) {
  // A 2025-11-25 client opens its stream after it has connected.
  const fetches = vi.spyOn(globalThis, 'fetch');
  const client: Client = await connect(kind, target);
  if (kind === MODERN) await client.listen({ toolsListChanged: true });
  else if (typeof target === 'string') {
    const isStream = ([, init]: Parameters<typeof fetch>): boolean => init?.method === 'GET';
    await eventually(() => expect(fetches.mock.calls.some(isStream)).toBe(true));
    await fetches.mock.results[fetches.mock.calls.findIndex(isStream)]?.value;
  }
  fetches.mockRestore();

  let names = await toolNames(client);
  let listing = Promise.resolve();
  const method = 'notifications/tools/list_changed';
  const key = kind === 'SDK 1 on 2025-11-25' ? ToolListChangedNotificationSchema : method;
  client.setNotificationHandler(key as typeof method, () => {
    listing = listing.then(async () => {
      names = await toolNames(client).catch(() => names);
    });
  });
  const sees = (...expected: string[]): Promise<void> => eventually(() => expect(names.toSorted()).toEqual(expected));
  return { client, sees };
}
