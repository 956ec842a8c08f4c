import { expect, test } from 'vitest';
import { notes, startNotesApi } from '../server/notes.js';
import { eventually } from '../server/servers.js';
import { SERVER_AUDIENCE, signIn, startProvider, startServer } from './support.js';

test.each([
  ['vera', 'cancelled'],
  ['boris', 'ok'],
])("when %s cancels in vera's session, her call ends as %s", async (user, outcome) => {
  const { issuer } = await startProvider();
  const api = await startNotesApi();
  const records: object[] = [];
  const url = await startServer({
    tools: notes.tools,
    endpoint: api.endpoint,
    auth: { issuer, audience: SERVER_AUDIENCE },
    audit: (record) => void records.push(record),
  });
  async function send(sender: string, message: object): Promise<string> {
    const headers = {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      authorization: `Bearer ${await signIn(issuer, sender)}`,
      'mcp-session-id': 'shared',
    };
    return (await fetch(url, { method: 'POST', headers, body: JSON.stringify({ jsonrpc: '2.0', ...message }) })).text();
  }

  const release = api.hold();
  const call = send('vera', { id: 1, method: 'tools/call', params: { name: 'Echo' } });
  await eventually(() => expect(api.requests).toHaveLength(1));
  await send(user, { method: 'notifications/cancelled', params: { requestId: 1 } });
  release();
  await call;
  expect(records).toMatchObject([{ subject: 'vera', outcome }]);
});
