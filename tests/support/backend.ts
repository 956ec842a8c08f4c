import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface GraphQLRequest {
  query: string;
  operationName?: string;
  variables?: Record<string, unknown>;
  headers: IncomingHttpHeaders;
}

export interface Backend {
  endpoint: string;
  requests: GraphQLRequest[];
}

/** A GraphQL endpoint on the loopback interface, closed after the test. `respond` gives each response's body. */
export async function startBackend(respond: (request: GraphQLRequest) => unknown): Promise<Backend> {
  const requests: GraphQLRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const request = { ...((await json(incoming)) as GraphQLRequest), headers: incoming.headers };
    requests.push(request);
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify(await respond(request)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return { endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}/graphql`, requests };
}
