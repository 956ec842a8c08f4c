import { getEventListeners } from 'node:events';
import { gzipSync } from 'node:zlib';
import type { Fetch } from 'graphql-codegen-mcp/runtime';
import { describe, expect, test } from 'vitest';
import {
  allMcpTools,
  CreateClinicDocument,
  SearchClinicByCityDocument,
  SearchPersonDocument,
} from '../../examples/clinic/dataspace-graphql.js';
import { clinicsFound, inMoscow, newClinic, nobodyFound } from './clinic-data.js';
import { HTTP_CLIENTS } from './http-clients.js';
import { type Reply, replyJson, unending } from './scripted-api.js';
import { failure, setUp } from './set-up.js';

const timeoutMs = 1000;
const startBody: Reply = (response) => response.writeHead(200).write('{"data":');
const deafFetch: Fetch = (url, init) => fetch(url, { ...init, signal: null });

describe('the deadline', () => {
  const drip: Reply = (response) => {
    const timer = setInterval(() => response.write(' '), 10);
    response.on('close', () => clearInterval(timer));
  };

  test.each<[string, Reply, Fetch?]>([
    ['an API that says nothing', () => {}],
    ['a body that drips for ever', drip],
    ['a fetch that ignores its signal', startBody, deafFetch],
  ])('ends a call to %s, and closes the connection', async (_, start, fetch) => {
    const { reply, closed } = unending(start);
    const { execute, requests } = await setUp(reply, { timeoutMs, fetch });
    const error = await failure(execute(SearchPersonDocument));
    expect(error).toMatchObject({ kind: 'timeout', message: expect.stringContaining('timed out after 1000 ms') });
    await closed;
    expect(requests).toHaveLength(1);
  });

  test('says that a mutation may have been applied', async () => {
    const { execute, requests } = await setUp(() => {}, { timeoutMs, mutations: 'allow' });
    const { message } = await failure(execute(CreateClinicDocument, newClinic));
    expect(message).toMatch(/timed out.*may have been applied/);
    expect(requests).toHaveLength(1);
  });

  test('covers the headers function, whose late answer sends nothing', async () => {
    let answer = (_: Record<string, string>) => {};
    const late = new Promise<Record<string, string>>((resolve) => {
      answer = resolve;
    });
    const options = { timeoutMs, mutations: 'allow', headers: () => late, fetch: deafFetch } as const;
    const { execute, requests } = await setUp(replyJson({ data: nobodyFound }), options);
    expect((await failure(execute(CreateClinicDocument, newClinic))).message).toMatch(/timed out.*Nothing was sent/);

    answer({});
    await execute(SearchPersonDocument);
    expect(requests).toMatchObject([{ body: { operationName: 'searchPerson' } }]);
  });
});

describe('the size cap', () => {
  const body = Buffer.from(JSON.stringify({ data: clinicsFound }));

  test('counts bytes, and lets exactly that many through, however they are split', async () => {
    const byteByByte: Reply = (response) => {
      for (const byte of body) response.write(Buffer.of(byte));
      response.end();
    };
    const exact = await setUp(byteByByte, { maxResponseBytes: body.length });
    expect(await exact.execute(SearchClinicByCityDocument, inMoscow)).toEqual(clinicsFound);

    const short = await setUp(byteByByte, { maxResponseBytes: body.length - 1 });
    expect(await failure(short.execute(SearchClinicByCityDocument, inMoscow))).toMatchObject({ kind: 'size' });
  });

  test('stops an endless body at 10 MiB, and closes the connection', async () => {
    const { reply, closed } = unending((response) => {
      const pour = () => response.write(Buffer.alloc(1 << 20, ' '));
      response.on('drain', pour);
      pour();
    });
    const { execute, requests } = await setUp(reply);
    expect((await failure(execute(SearchPersonDocument))).message).toContain('limit of 10485760 bytes');
    await closed;
    expect(requests).toHaveLength(1);
  });

  test('counts after decompression', async () => {
    const zipped = gzipSync(JSON.stringify({ data: nobodyFound }).padEnd(5_000_000));
    const reply: Reply = (response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(zipped);
    const { execute } = await setUp(reply, { maxResponseBytes: zipped.length * 2 });
    expect(await failure(execute(SearchPersonDocument))).toMatchObject({ kind: 'size', status: 200 });
  });
});

describe('cancelling', () => {
  test.each(HTTP_CLIENTS)('from a client of %s closes the connection to the API', async (_, connect) => {
    const { reply, arrived, closed } = unending();
    // Past the test's own timeout, so that only the cancellation can close it.
    const { runtime } = await setUp(reply, { timeoutMs: 600_000 });
    const call = await connect(allMcpTools, runtime);
    const controller = new AbortController();
    const result = call('SearchPerson', {}, { signal: controller.signal });
    await arrived;
    controller.abort('enough');
    await expect(result).rejects.toThrow('enough');
    await closed;
  });

  test('a mutation in the middle of its answer says that it may have been applied', async () => {
    const { reply, arrived, closed } = unending(startBody);
    const { execute } = await setUp(reply, { mutations: 'allow' });
    const controller = new AbortController();
    const error = failure(execute(CreateClinicDocument, newClinic, { signal: controller.signal }));
    await arrived;
    controller.abort();
    expect(await error).toMatchObject({ kind: 'cancelled', message: expect.stringContaining('may have been applied') });
    await closed;
  });

  test('beforehand sends nothing', async () => {
    const { execute, requests } = await setUp(replyJson({ data: nobodyFound }));
    const error = await failure(execute(SearchPersonDocument, {}, { signal: AbortSignal.abort() }));
    expect(error).toMatchObject({ kind: 'cancelled', message: expect.stringContaining('Nothing was sent') });
    expect(requests).toEqual([]);
  });

  test('ends many calls through one listener', async () => {
    const { execute } = await setUp(() => {});
    const controller = new AbortController();
    const { signal } = controller;
    const errors = Array.from({ length: 20 }, () => failure(execute(SearchPersonDocument, {}, { signal })));
    expect(getEventListeners(signal, 'abort')).toHaveLength(1);
    controller.abort();
    expect(await Promise.all(errors)).toMatchObject(Array(20).fill({ kind: 'cancelled' }));
  });
});
