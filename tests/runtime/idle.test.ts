import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createRuntime } from 'graphql-codegen-mcp/runtime';
import { expect, onTestFinished, test } from 'vitest';
import { CreateClinicDocument } from '../../examples/clinic/dataspace-graphql.js';
import { clinicCreated, newClinic } from './clinic-data.js';

test.each(['fetch', 'pool'] as const)(
  'on %s, a mutation is not sent on a connection that the API closed while this process was blocked',
  async (httpClient) => {
    const server = createServer((_, response) => response.end(JSON.stringify({ data: clinicCreated })));
    onTestFinished(() => void server.close().closeAllConnections());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const { execute } = createRuntime({ endpoint, mutations: 'allow', httpClient });

    await execute(CreateClinicDocument, newClinic);
    await new Promise((resolve) => setTimeout(resolve, 50));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);
    server.closeIdleConnections();

    expect(await execute(CreateClinicDocument, newClinic)).toEqual(clinicCreated);
  },
);
