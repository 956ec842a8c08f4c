import { expect, test } from 'vitest';
import { connect, MODERN } from '../../server/clients.js';
import { withFolders } from '../../server/content.js';
import { startServer } from '../../server/servers.js';
import { cover } from '../coverage.js';

const { text } = cover('docs/prompts.md', 'name: complaint');

test('the prompt of the manual is served', async () => {
  const client = await connect(MODERN, (await startServer(withFolders({ 'prompts/a.md': text }).folders)).url);
  const { messages } = await client.getPrompt({ name: 'complaint', arguments: { order: '7', tone: 'Be brief.' } });
  expect(messages).toMatchObject([{ content: { text: expect.stringMatching(/^Read order 7 .* Be brief\.$/) } }]);
});
