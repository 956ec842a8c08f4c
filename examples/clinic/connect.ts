import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

/** Starts `server.ts` as a child process and connects to it, as a desktop client would. Closing the client stops it. */
export async function connectToServer(apiUrl: string): Promise<Client> {
  const client = new Client({ name: 'clinic-demo', version: '1.0.0' });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: ['--import', 'tsx', 'server.ts'],
      cwd: fileURLToPath(new URL('.', import.meta.url)),
      // The child inherits few variables, and it has to agree with the backend on what time it is.
      env: { CLINIC_API_URL: apiUrl, ...(process.env.TZ && { TZ: process.env.TZ }) },
    }),
  );
  return client;
}
