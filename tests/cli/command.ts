import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { execa } from 'execa';
import { buildSchema, graphql } from 'graphql';
import { expect, onTestFinished } from 'vitest';
import { root } from '../../scripts/support/paths.js';
import { startBackend } from '../support/backend.js';

export const command = join(root, 'dist/cli/index.js');

export const TOKEN = 'hunter2hunter2';

/** For a command that must not get as far as a request. */
export const UNUSED_URL = 'http://127.0.0.1:1/graphql';

export const SHELF = `
  scalar Day
  type Book { id: ID! title: String! }
  type Query { book(id: ID!): Book  books(since: Day): [Book!]!  motto: String }
  type Mutation { addBook(title: String!): Book  clearShelf: Boolean }`;

export function startShelf() {
  const book = { id: '1', title: 'Emma' };
  const rootValue = { book, books: [book], motto: 'Read', addBook: (args: object) => ({ id: '2', ...args }) };
  const schema = buildSchema(SHELF);
  return startBackend(({ query, variables }) =>
    graphql({ schema, rootValue, source: query, variableValues: variables }),
  );
}

export function run(cwd: string, args: string[], env: Record<string, string> = {}) {
  return execa(command, args, { cwd, env, input: '', reject: false });
}

export function expectShortError(result: { exitCode?: number; stdout: string; stderr: string }, text: string): void {
  expect(result).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringContaining(text) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
  expect(result.stderr).not.toContain(TOKEN);
}

/** A real client of `serve` on stdio, closed after the test. */
export async function serveOnStdio(args: string[], env: Record<string, string> = {}): Promise<Client> {
  const client = new Client({ name: 'tests', version: '1' });
  await client.connect(new StdioClientTransport({ command, args: ['serve', ...args], env, stderr: 'ignore' }));
  onTestFinished(() => client.close());
  return client;
}

/** A real client with the settings that `init --no-code` prints, started in another folder. */
export async function connectAsPrinted(stdout: string, values: Record<string, string> = {}): Promise<Client> {
  const settings = JSON.parse(String(/^\{.*/m.exec(stdout)?.[0]));
  expect(Object.keys(settings.env ?? {})).toEqual(Object.keys(values));
  const client = new Client({ name: 'tests', version: '1' });
  await client.connect(new StdioClientTransport({ ...settings, env: values, cwd: '/', stderr: 'ignore' }));
  onTestFinished(() => client.close());
  return client;
}

/** The indented lines of what `init` prints. */
export function printedCommands(stdout: string): string[] {
  return stdout.match(/(?<=^ {2})\S.*/gm) ?? [];
}
