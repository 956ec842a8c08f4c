import { expect, onTestFinished, test } from 'vitest';
import { StdioTransport } from './stdio-transport.js';

test('a list that is cancelled while it is being encoded is not sent', async () => {
  const written: Buffer[] = [];
  const transport = new StdioTransport(
    (part) => written.push(Buffer.from(part)),
    () => {},
  );
  await transport.start();
  onTestFinished(() => transport.close());
  const receive = (message: object) =>
    process.stdin.emit('data', Buffer.from(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`));

  for (const id of [1, 2]) receive({ id, method: 'tools/list' });
  const sent = [1, 2].map((id) => transport.send({ jsonrpc: '2.0', id, result: { tools: [{ name: 'A' }] } }));
  receive({ method: 'notifications/cancelled', params: { requestId: 1 } });
  await Promise.all(sent);
  expect(JSON.parse(String(Buffer.concat(written)))).toMatchObject({ id: 2 });
  expect(transport.unanswered.size).toBe(0);
});
