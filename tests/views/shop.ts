// A small shop, served with views to the page of `dev`, which is a real client with the real AppBridge.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buildSchema } from 'graphql';
import type { ToolDefinition } from 'graphql-codegen-mcp/runtime';
import { type ServeOptions, serve } from 'graphql-codegen-mcp/server';
import { createYoga } from 'graphql-yoga';
import type { FrameLocator, Page } from 'playwright-core';
import { listenOnLoopback } from '../../examples/clinic/listen.js';
import { root } from '../../scripts/support/paths.js';

export const SCHEMA = `
  enum Status { PAID SHIPPED REFUNDED }
  type Customer { name: String!, iban: String }
  type Line { product: String!, quantity: Int! }
  type Order { id: ID!, customer: Customer!, status: Status!, total: Float, lines: [Line!]! }
  type PageInfo { hasNextPage: Boolean!, endCursor: String }
  type Orders { nodes: [Order!]!, pageInfo: PageInfo! }
  type Query { orders(first: Int!, after: String): Orders!, order(id: ID!): Order }
  type Mutation { refund(orderId: ID!, amount: Float!, reason: String): Order }`;

export const OPERATIONS = `
  query orders($first: Int! = 4, $after: String) @mcpTool(view: true) {
    orders(first: $first, after: $after) { nodes { id customer { name } status total } pageInfo { hasNextPage endCursor } }
  }
  query order($id: ID!) @mcpTool(view: true) {
    order(id: $id) { id customer { name iban @private } status total lines { product quantity } }
  }
  mutation refund($orderId: ID!, $amount: Float!, $reason: String) {
    refund(orderId: $orderId, amount: $amount, reason: $reason) { id status }
  }`;

export const WORDS = 'Send this money back to the customer? It cannot be undone.';

const NAMES = ['Maya Okafor', 'Jonas Weber', 'Lucía Romero', 'Arjun Mehta', 'Hana Sato', 'Tom Ellis'];
const TOTALS = [129.5, 48, 1020.25, 9.99, null, -15];

export async function startApi(names = NAMES) {
  const orders = names.map((name, index) => ({
    id: `A-${1041 + index}`,
    customer: { name, iban: 'DE02120300' },
    status: index % 3 ? 'PAID' : 'SHIPPED',
    total: TOTALS[index],
    lines: [
      { product: 'Desk lamp', quantity: 1 },
      { product: 'Bulb', quantity: 4 },
    ],
  }));
  const state = { refunds: [] as object[], before: async (): Promise<void> => {} };
  const resolvers: Record<string, (args: never) => unknown> = {
    orders({ first, after = '0' }: { first: number; after?: string }) {
      const end = Number(after) + first;
      return {
        nodes: orders.slice(Number(after), end),
        pageInfo: { hasNextPage: end < orders.length, endCursor: String(end) },
      };
    },
    order: ({ id }: { id: string }) => orders.find((order) => order.id === id),
    refund(args: object) {
      state.refunds.push({ ...args });
      return { ...orders[0], status: 'REFUNDED' };
    },
  };
  const schema = buildSchema(SCHEMA);
  for (const field of [schema.getQueryType(), schema.getMutationType()].flatMap((type) =>
    Object.values(type?.getFields() ?? {}),
  )) {
    field.resolve = (_parent, args) => state.before().then(() => resolvers[field.name]?.(args as never));
  }
  const { origin, close } = await listenOnLoopback(createYoga({ schema, logging: false, maskedErrors: false }));
  return { endpoint: `${origin}/graphql`, state, close };
}

/** `dev` itself has no `confirm` or `scripts`, so this puts its page before a server that has. */
export async function startShop(tools: ToolDefinition[], names?: string[], options: Partial<ServeOptions> = {}) {
  const api = await startApi(names);
  const html: string = createRequire(import.meta.url)(join(root, 'dist/pages/dev.cjs'));
  const page = await listenOnLoopback(({ url }, response) => {
    response.setHeader('content-type', 'text/html').end(url === '/server' ? JSON.stringify({ url: server.url }) : html);
  });
  const server = await serve({
    tools,
    endpoint: api.endpoint,
    mutations: 'allow',
    confirm: ({ mutates }: { mutates: boolean }) => mutates && WORDS,
    scripts: true,
    allowedOrigins: [page.origin],
    ...options,
    port: 0,
  } as ServeOptions);
  return { url: page.origin, api: api.state, close: () => Promise.all([server.close(), page.close(), api.close()]) };
}

/** Calls a tool from the page of `dev`, and gives its view. */
export async function callOn(page: Page, tool: string, args: object = {}): Promise<FrameLocator> {
  await page.getByLabel('Tool', { exact: true }).selectOption(tool);
  await page.getByLabel('Arguments', { exact: true }).fill(JSON.stringify(args));
  await page.getByRole('button', { name: 'Call' }).click();
  return page.frameLocator('iframe');
}
