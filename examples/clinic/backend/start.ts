// A stand-in for Platform V DataSpace, so that the example runs anywhere. It keeps sample data in memory,
// and understands only the conditions that the example needs. With a real DataSpace you need none of this folder.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createYoga } from 'graphql-yoga';
import { sampleData } from './sample-data.js';
import { executableSchema } from './schema.js';

export interface Backend {
  url: string;
  close(): Promise<void>;
}

/** Listens on loopback, on a free port unless given one. */
export async function startBackend({ port = 0, today = new Date() } = {}): Promise<Backend> {
  const server = createServer(createYoga({ schema: executableSchema(sampleData(today)), cors: false }));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/graphql`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
