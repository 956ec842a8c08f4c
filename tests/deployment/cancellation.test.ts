import { expect, onTestFinished, test } from 'vitest';
import { startNginx } from '../../scripts/support/nginx.js';
import { connect, MODERN } from '../server/clients.js';
import { eventually, startServer } from '../server/servers.js';

/** Leaves room to install nginx. */
const timeout = 600_000;

test("with nginx's hash of the session id, a cancellation reaches its call's server", { timeout }, async () => {
  const first = await startServer();
  const second = await startServer({ endpoint: first.api.endpoint });
  const hosts = [first, second].map(({ url }) => new URL(url).host);
  const nginx = await startNginx(hosts, { bySession: true });
  onTestFinished(nginx.stop);
  const url = `${nginx.origin}/mcp`;

  const sessionless = await connect(MODERN, url);
  for (let call = 0; call < 4; call++) await sessionless.callTool({ name: 'Echo' });
  expect([first.records.length, second.records.length]).toEqual([2, 2]);

  first.api.hold();
  const cancel = new AbortController();
  const call = (await connect('SDK 2 on 2025-11-25', url)).callTool({ name: 'Echo' }, { signal: cancel.signal });
  await eventually(() => expect(first.api.requests).toHaveLength(5));
  cancel.abort();
  await expect(call).rejects.toThrow();
  // Not `aborted`, which the deadline would raise too.
  await eventually(() =>
    expect([...first.records, ...second.records]).toContainEqual(expect.objectContaining({ outcome: 'cancelled' })),
  );
});
