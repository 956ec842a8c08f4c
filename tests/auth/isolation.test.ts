import { setTimeout as sleep } from 'node:timers/promises';
import { defineTool } from 'graphql-codegen-mcp/server';
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zod';
import { sampleData } from '../../examples/clinic/backend/sample-data.js';
import { startBackend } from '../../examples/clinic/backend/start.js';
import { allMcpTools, SearchPersonDocument } from '../../examples/clinic/dataspace-graphql.js';
import { TOKEN_EXCHANGE } from '../../examples/clinic/identity/grants.js';
import { startBackend as startRecorder } from '../support/backend.js';
import { isReleaseTier } from '../support/tier.js';
import {
  API_AUDIENCE,
  claimsIn,
  connect,
  REVISIONS,
  SERVER_AUDIENCE,
  SERVER_CLIENT,
  signIn,
  startProvider,
  startServer,
} from './support.js';

const USERS = 50;
const CALLS_EACH = isReleaseTier ? 20 : 4;

const people = Array.from({ length: USERS }, (_, index) => ({
  id: `user-${index}`,
  firstName: `Name${index}.`,
  lastName: 'Sample',
  email: `user-${index}@example.com`,
}));

test.each([
  ['room for every token', USERS],
  ['room for five tokens', 5],
])("interleaved calls from 50 users never meet one another's rows or tokens, with %s", async (_, maxCachedTokens) => {
  const provider = await startProvider({ users: Object.fromEntries(people.map(({ id, email }) => [id, { email }])) });
  const { issuer } = provider;
  const backend = await startBackend({ issuer, database: { ...sampleData(new Date()), people } });
  onTestFinished(backend.close);

  // Sits before the backend, to see each token and to answer out of order.
  const waiting = { now: 0, most: 0 };
  const { endpoint, requests } = await startRecorder(async ({ headers: { authorization = '' }, ...request }) => {
    waiting.most = Math.max(waiting.most, ++waiting.now);
    await sleep((requests.length * 7) % 20);
    const headers = { authorization, 'content-type': 'application/json' };
    const response = await fetch(backend.url, { method: 'POST', headers, body: JSON.stringify(request) });
    waiting.now--;
    return response.json();
  });

  const slowSearch = defineTool({
    name: 'SlowSearch',
    description: 'Lets other calls in before it searches',
    inputSchema: { name: z.string() },
    async handler(args, { execute }) {
      await sleep(requests.length % 10);
      return execute(SearchPersonDocument, args);
    },
  });
  const url = await startServer({
    tools: [...allMcpTools, slowSearch],
    endpoint,
    auth: { issuer, audience: SERVER_AUDIENCE },
    upstreamAuth: { type: 'token-exchange', audience: API_AUDIENCE, ...SERVER_CLIENT, maxCachedTokens },
  });

  await Promise.all(
    people.map(async (person, index) => {
      const client = await connect(url, await signIn(issuer, person.id), REVISIONS[index % 2]);
      for (let call = 0; call < CALLS_EACH; call += 2) {
        // A search for everyone shows which rows come back. One for the caller's name shows the recorder who sent it.
        const [first, second] = call % 4 ? ['SearchPerson', 'SlowSearch'] : ['SlowSearch', 'SearchPerson'];
        const results = await Promise.all([
          client.callTool({ name: first, arguments: { name: '' } }),
          client.callTool({ name: second, arguments: { name: person.firstName } }),
        ]);
        for (const { structuredContent, content } of results) {
          expect(structuredContent).toEqual({ searchPerson: { elems: [person] } });
          expect(content).toEqual([{ type: 'text', text: JSON.stringify(structuredContent) }]);
        }
      }
    }),
  );

  expect(requests).toHaveLength(USERS * CALLS_EACH);
  expect(waiting.most).toBeGreaterThan(1);
  for (const { id, firstName } of people) {
    const own = requests.filter(({ variables }) => variables?.name === firstName);
    expect(own.map(claimsIn)).toMatchObject(Array(CALLS_EACH / 2).fill({ sub: id }));
  }
  expect(new Set(requests.map((request) => claimsIn(request).aud))).toEqual(new Set([API_AUDIENCE]));
  const exchanges = provider.grants.filter((grant) => grant === TOKEN_EXCHANGE).length;
  expect(exchanges > USERS).toBe(maxCachedTokens < USERS);
});
