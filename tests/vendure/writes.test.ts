// Tools with no options, on an API that this project did not write. Run it with `npm run test:vendure`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Client } from '@modelcontextprotocol/client';
import { execa } from 'execa';
import { serve } from 'graphql-codegen-mcp/server';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { root } from '../../scripts/support/paths.js';
import { installVendure, startVendure, type Vendure } from '../../scripts/support/vendure.js';
import { connect, MODERN } from '../server/clients.js';
import { PLUGIN } from '../support/codegen.js';
import { importModule } from '../support/module.js';
import { createProject } from '../support/project.js';

let vendure: Vendure;
let serverUrl: string;
let client: Client;
const outcomes: string[] = [];

// Outside a hook, since a first download can take longer than a hook may.
installVendure();

beforeAll(async () => {
  vendure = await startVendure();
  return vendure.stop;
});

beforeAll(async () => {
  const project = createProject({
    'operations.graphql': readFileSync(join(import.meta.dirname, 'fixtures/operations.graphql'), 'utf8'),
    'codegen.yml': `
      schema: ${vendure.url}
      documents: operations.graphql
      generates: { tools.ts: { plugins: [${PLUGIN}] } }`,
  });
  // The host hides its errors when NODE_ENV is "test".
  await execa(join(root, 'node_modules/.bin/graphql-codegen'), {
    cwd: project.directory,
    env: { NODE_ENV: undefined },
  });
  const server = await serve({
    tools: (await importModule(project.path('tools.ts'))).tools,
    endpoint: vendure.url,
    headers: vendure.headers,
    mutations: 'allow',
    port: 0,
    audit: ({ outcome }) => void outcomes.push(outcome),
  });
  serverUrl = server.url;
  return () => server.close();
});

beforeEach(async () => {
  client = await connect(MODERN, serverUrl);
  // From here on, the client holds each result to its tool's output schema.
  await client.listTools();
});

async function succeeds<Data>(name: string, args: Record<string, unknown> = {}): Promise<Data> {
  const result = await client.callTool({ name, arguments: args });
  expect(result.isError, JSON.stringify(result.content)).toBeFalsy();
  return result.structuredContent as Data;
}

/** Soft, so that the state is read back whatever the call said. */
async function expectRefusal(name: string, args: Record<string, unknown>, member: string, message: string) {
  const { isError, content } = await client.callTool({ name, arguments: args });
  const text = content.map((part) => (part.type === 'text' ? part.text : '')).join('\n');
  expect.soft({ isError, outcome: outcomes.at(-1) }).toEqual({ isError: true, outcome: 'rejected' });
  expect.soft(text).toContain(member);
  expect.soft(text).toContain(message);
}

async function addCustomer(emailAddress: string, lastName: string): Promise<string> {
  const input = { emailAddress, firstName: 'Test', lastName };
  const added = await succeeds<{ createCustomer: { id: string } }>('AddCustomer', { input });
  // Nothing that was added to the document to tell the outcome shows in the result.
  expect(added).toEqual({ createCustomer: { id: expect.any(String), emailAddress } });
  return added.createCustomer.id;
}

async function expectCustomer(emailAddress: string, lastName: string): Promise<void> {
  expect(await succeeds('FindCustomers', { email: emailAddress })).toEqual({
    customers: { items: [{ emailAddress, lastName }] },
  });
}

test('a write that is applied succeeds', async () => {
  const id = await addCustomer('applied@example.com', 'Before');
  expect(await succeeds('ChangeCustomer', { input: { id, lastName: 'After' } })).toEqual({
    updateCustomer: { id, lastName: 'After' },
  });
  await expectCustomer('applied@example.com', 'After');
  expect(await vendure.query('query ($id: ID!) { customer(id: $id) { lastName } }', { id })).toEqual({
    customer: { lastName: 'After' },
  });
});

test('a refusal that the operation selects through an interface fails the call', async () => {
  await addCustomer('taken@example.com', 'First');
  const id = await addCustomer('free@example.com', 'Second');
  const input = { id, emailAddress: 'taken@example.com', lastName: 'Changed' };
  await expectRefusal('ChangeCustomer', { input }, 'EmailAddressConflictError', 'email address is not available');
  await expectCustomer('taken@example.com', 'First');
  await expectCustomer('free@example.com', 'Second');
});

test.each([
  ['only the order', 'MoveOrder'],
  ['the error too', 'MoveOrderOrExplain'],
])('an order is not said to be shipped out of turn, when the operation selects %s', async (_, tool) => {
  const { id } = (await succeeds<{ createDraftOrder: { id: string } }>('BeginOrder')).createDraftOrder;
  await expectRefusal(tool, { id, state: 'Shipped' }, 'OrderStateTransitionError', 'Cannot transition Order from');
  expect(await succeeds('GetOrder', { id })).toEqual({ order: { state: 'Draft' } });

  expect(await succeeds(tool, { id, state: 'Cancelled' })).toEqual({
    transitionOrderToState: { id, state: 'Cancelled' },
  });
  expect(await succeeds('GetOrder', { id })).toEqual({ order: { state: 'Cancelled' } });
});
