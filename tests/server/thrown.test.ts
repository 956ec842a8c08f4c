// What the team's own code throws: its reasons reach the caller, and its faults only the log.
import { readFile } from 'node:fs/promises';
import { ResourceNotFoundError, ResourceTemplate } from '@modelcontextprotocol/server';
import { errorResult, OperationError } from 'graphql-codegen-mcp/runtime';
import { defineTool } from 'graphql-codegen-mcp/server';
import { expect, test } from 'vitest';
import { watchStderr } from '../support/stderr.js';
import { connect, MODERN } from './clients.js';
import { startServer } from './servers.js';

/** What a caller is told at each door whose callback is `fail`. */
async function heardOf(fail: () => Promise<never>): Promise<{ heard: string[]; logged: string }> {
  const { url, logged } = await startServer({
    tools: [defineTool({ name: 'Own', description: 'Fails', handler: fail })],
    scripts: true,
    register(server) {
      const template = new ResourceTemplate('own://{id}', { list: fail, complete: { id: fail } });
      server.registerResource('own', template, {}, fail);
      server.registerPrompt('own', {}, fail);
    },
  });
  const client = await connect(MODERN, url);
  const answers = [
    client.callTool({ name: 'Own' }),
    client.callTool({ name: 'run_script', arguments: { code: 'await tools.Own()' } }),
    client.readResource({ uri: 'own://1' }),
    client.listResources(),
    client.getPrompt({ name: 'own' }),
    client.complete({ ref: { type: 'ref/resource', uri: 'own://{id}' }, argument: { name: 'id', value: '' } }),
  ];
  const heard = await Promise.all(answers.map((answer) => answer.then(JSON.stringify, String)));
  return { heard, logged: logged() };
}

const ofDriver = Object.assign(new Error('Key (email)=(hunter2) already exists'), { code: '23505' });

test.each<[string, () => Promise<unknown>]>([
  ["a driver's error", () => Promise.reject(ofDriver)],
  ['an error with a numeric code', () => Promise.reject(Object.assign(new Error('hunter2'), { code: 11000 }))],
  ["the system's error", () => readFile('/hunter2')],
  ['a mistake in the code', async () => JSON.parse('hunter2')],
  ['an error that quotes its cause', () => Promise.reject(new Error(`No: ${ofDriver.message}`, { cause: ofDriver }))],
])('%s goes only to the log', async (_, fail) => {
  const { heard, logged } = await heardOf(fail as () => Promise<never>);
  for (const text of heard) {
    expect(text).toContain("The server's log says why");
    expect(text).not.toContain('hunter2');
  }
  expect(logged).toContain('hunter2');
});

test.each([
  'It is taken',
  new Error('It is taken'),
  new Error('It is taken', { cause: ofDriver }),
  new Error('It is taken: SELECT hunter2 FROM users'),
  new OperationError('denied', 'It is taken'),
])('the reason in %s reaches the caller', async (thrown) => {
  for (const text of (await heardOf(() => Promise.reject(thrown))).heard) {
    expect(text).toContain('It is taken');
    expect(text).not.toContain('hunter2');
  }
});

test("a resource's error of the protocol, and a handler's result with `isError`, pass as they are", async () => {
  const { heard } = await heardOf(() => Promise.reject(new ResourceNotFoundError('own://1')));
  expect(heard[2]).toMatch(/not found.*own:\/\/1/i);

  const failure = { isError: true, content: [{ type: 'text', text: 'Write SELECT id FROM users' }] };
  const { url } = await startServer({
    tools: [defineTool({ name: 'Own', description: 'Fails', handler: () => failure })],
  });
  expect(await (await connect(MODERN, url)).callTool({ name: 'Own' })).toMatchObject(failure);
});

test('errorResult follows the same rule, and keeps the error as its cause', () => {
  const stderr = watchStderr();
  const result = errorResult(ofDriver);
  expect(JSON.stringify(result)).not.toContain('hunter2');
  expect(result).toMatchObject({ isError: true, cause: ofDriver });
  expect(stderr).toHaveBeenCalledWith(expect.stringContaining('hunter2'));
  expect(errorResult(new Error('No such order')).content).toEqual([{ type: 'text', text: 'No such order' }]);
});
