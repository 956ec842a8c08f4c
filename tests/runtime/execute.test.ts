import type { RuntimeOptions } from 'graphql-codegen-mcp/runtime';
import { describe, expect, expectTypeOf, test } from 'vitest';
import {
  CreateClinicDocument,
  SearchClinicByCityDocument,
  type SearchClinicByCityQuery,
  SearchPersonDocument,
} from '../../examples/clinic/dataspace-graphql.js';
import { clinicCreated, clinicsFound, inMoscow, newClinic, nobodyFound } from './clinic-data.js';
import { type Reply, replyJson, replyText, startApi } from './scripted-api.js';
import { failure, setUp } from './set-up.js';

describe('the request', () => {
  test('is a GraphQL POST with the given headers, and gives typed data', async () => {
    const headers = { Authorization: 'Bearer abc' };
    const { execute, requests } = await setUp(replyJson({ data: clinicsFound }), { headers });
    const data = await execute(SearchClinicByCityDocument, inMoscow);

    expectTypeOf(data).toEqualTypeOf<SearchClinicByCityQuery>();
    expect(data).toEqual(clinicsFound);
    expect(requests).toEqual([
      {
        method: 'POST',
        headers: expect.objectContaining({
          accept: 'application/graphql-response+json, application/json;q=0.9',
          'content-type': 'application/json',
          authorization: 'Bearer abc',
        }),
        body: { query: String(SearchClinicByCityDocument), operationName: 'searchClinicByCity', variables: inMoscow },
      },
    ]);
  });

  test('lets a header replace a default, in any case', async () => {
    const headers = { ACCEPT: 'application/json' };
    const { execute, requests } = await setUp(replyJson({ data: nobodyFound }), { headers });
    await execute(SearchPersonDocument);
    expect(requests[0]?.headers.accept).toBe('application/json');
  });

  test('leaves a default to the API', async () => {
    const { execute, requests } = await setUp(replyJson({ data: nobodyFound }));
    await execute(SearchPersonDocument);
    expect(requests[0]?.body).toHaveProperty('variables', {});
  });

  test("keeps null, omission and the order of the caller's keys", async () => {
    const { execute, requests } = await setUp(replyJson({ data: clinicCreated }), { mutations: 'allow' });
    await execute(CreateClinicDocument, { input: { name: 'A', address: { street: null } } });
    await execute(CreateClinicDocument, { input: { address: { street: null }, name: 'A' } });
    expect(JSON.stringify(requests[0]?.body)).toContain('{"input":{"name":"A","address":{"street":null}}}');
    expect(JSON.stringify(requests[1]?.body)).toContain('{"input":{"address":{"street":null},"name":"A"}}');
  });

  test('goes through the fetch option', async () => {
    const urls: string[] = [];
    const { execute, requests } = await setUp(replyJson({}), {
      fetch(url) {
        urls.push(url);
        return Response.json({ data: nobodyFound });
      },
    });
    expect(await execute(SearchPersonDocument)).toEqual(nobodyFound);
    expect(urls).toEqual([expect.stringMatching(/^http:.*\/graphql$/)]);
    expect(requests).toEqual([]);
  });

  test('does not follow a redirect', async () => {
    const elsewhere = await startApi(replyJson({ data: nobodyFound }));
    const { execute } = await setUp((response) => response.writeHead(307, { location: elsewhere.endpoint }).end());
    expect(await failure(execute(SearchPersonDocument))).toMatchObject({ kind: 'http', status: 307 });
    expect(elsewhere.requests).toEqual([]);
  });

  test.each([
    ['/graphql/', /<http:\/\/127\.0\.0\.1:\d+\/graphql\/>/],
    ['https://ann:pass@new.example/v2/graphql?code=abc#state', '<https://new.example/v2/graphql?[redacted]>'],
    ['https://new.example/sesame/9f8e7d6c5b/api;jsessionid=abc', '<https://new.example/[redacted]/[redacted]/api>'],
    ['data:text/plain,abc', /HTTP 308\. Redirects/],
  ])('tells where a redirect to %s leads, less any secret', async (location, told) => {
    const headers = { 'x-api-key': 'sesame' };
    const { execute } = await setUp((response) => response.writeHead(308, { location }).end(), { headers });
    expect((await failure(execute(SearchPersonDocument))).message).toMatch(told);
  });
});

describe('nothing is sent for', () => {
  test('variables that the types refuse too', async () => {
    const { execute, requests } = await setUp(replyJson({ data: clinicsFound }));
    const calls = [
      // @ts-expect-error cityName is required
      execute(SearchClinicByCityDocument),
      // @ts-expect-error cityName is a string
      execute(SearchClinicByCityDocument, { cityName: 7 }),
      // @ts-expect-error there is no such variable
      execute(SearchClinicByCityDocument, { cityName: 'Москва', limit: 1 }),
      // @ts-expect-error null is not omission
      execute(SearchPersonDocument, { name: null }),
    ];
    expect(await Promise.all(calls.map(failure))).toMatchObject(
      ['cityName', 'cityName', 'limit', 'name'].map((name) => ({
        kind: 'arguments',
        message: expect.stringContaining(name),
      })),
    );
    expect(requests).toEqual([]);
  });

  test.each<Partial<RuntimeOptions>>([{}, { mutations: 'deny' }, { mutations: [] }, { mutations: ['createClinic'] }])(
    'a mutation under %j',
    async (options) => {
      const { execute, requests } = await setUp(replyJson({ data: clinicCreated }), options);
      const error = await failure(execute(CreateClinicDocument, newClinic));
      expect(error.kind).toBe('denied');
      expect(error.message).toContain("mutations: ['CreateClinic']");
      expect(requests).toEqual([]);
    },
  );

  test('a subscription', async () => {
    const { execute, requests } = await setUp(replyJson({ data: nobodyFound }), { mutations: 'allow' });
    const operation = Object.create(SearchPersonDocument.operation, { type: { value: 'subscription' } });
    expect(await failure(execute({ operation }, {}))).toMatchObject({ kind: 'unsupported' });
    expect(requests).toEqual([]);
  });
});

describe('the answer', () => {
  const padded = { ...clinicsFound, unasked: true };

  test.each([
    ['plain JSON', replyJson({ data: padded }, 200, 'application/json')],
    ['a byte order mark', replyText(200, `\ufeff${JSON.stringify({ data: padded })}`, 'application/json')],
    ['any 2xx', replyJson({ data: padded }, 203)],
    ['an empty list of errors', replyJson({ data: padded, errors: [] })],
    ['null for errors', replyJson({ data: padded, errors: null })],
  ])("is the API's own data, with %s", async (_, reply) => {
    const { execute } = await setUp(reply);
    expect(await execute(SearchClinicByCityDocument, inMoscow)).toEqual(padded);
  });

  const errors = [{ message: 'Not yours', path: ['searchClinic', 0], extensions: { code: 'FORBIDDEN' } }];
  const wrongId = { searchClinic: { elems: [{ ...clinicsFound.searchClinic.elems[0], id: null }] } };
  const bottomless = `{"errors":[{"message":"a","extensions":{"b":${'['.repeat(1e5)}${']'.repeat(1e5)}}}]}`;
  const cutOff: Reply = (response) => response.writeHead(200).write('{"data":', () => response.destroy());

  test.each<[string, Reply, string, string]>([
    [
      'errors beside data',
      replyJson({ data: clinicsFound, errors }),
      'graphql',
      'searchClinic.0: Not yours (FORBIDDEN)',
    ],
    ['errors at 422', replyJson({ errors }, 422), 'graphql', 'HTTP 422'],
    ['errors in plain JSON at 400', replyJson({ errors }, 400, 'application/json'), 'graphql', 'Not yours'],
    ['errors that break the format', replyJson({ data: clinicsFound, errors: ['Oops', 7] }), 'graphql', 'Oops'],
    ['errors that are no list', replyJson({ data: clinicsFound, errors: 'Oops' }), 'response', 'not a list'],
    [
      "a proxy's page",
      replyText(502, '<h1>Bad gateway</h1>', 'text/html'),
      'http',
      'HTTP 502 with an HTML page. Try again',
    ],
    ["a proxy's JSON", replyJson({ message: 'Who?' }, 401, 'application/json'), 'http', 'HTTP 401'],
    ['data at 500', replyJson({ data: clinicsFound }, 500), 'http', 'HTTP 500'],
    [
      'a login page',
      replyText(200, '<h1>Sign in</h1>', 'text/html'),
      'response',
      'HTTP 200, but its body is an HTML page',
    ],
    [
      'broken JSON',
      replyText(200, '{"data": s3cret', 'application/json'),
      'response',
      'HTTP 200, but its body is broken',
    ],
    ['no body', replyText(204, '', 'application/json'), 'response', 'HTTP 204, but its body is empty'],
    ['JSON nested without end', replyText(200, bottomless, 'application/json'), 'response', 'nested too deeply'],
    ['null data', replyJson({ data: null }), 'response', 'no data'],
    ['a body of null', replyJson(null), 'response', 'no data'],
    ['a wrong value', replyJson({ data: wrongId }), 'result', 'searchClinic.elems.0.id'],
    ['a dropped connection', (response) => response.destroy(), 'network', 'no answer'],
    ['a body cut short', cutOff, 'network', 'no answer'],
  ])('fails on %s', async (_, reply, kind, text) => {
    const { execute, requests } = await setUp(reply, { headers: { 'x-api-key': 's3cret' }, retries: 0 });
    const error = await failure(execute(SearchClinicByCityDocument, inMoscow));
    expect(error).toMatchObject({ kind, message: expect.stringContaining(text) });
    expect(error.message).not.toMatch(/s3cret|127\.0\.0\.1|may have been applied/);
    expect(requests).toHaveLength(1);
  });

  test('with a huge error gives a short message', async () => {
    const { execute } = await setUp(replyJson({ errors: [{ message: 'x'.repeat(1e6), extensions: { code: 'BIG' } }] }));
    const { message } = await failure(execute(SearchPersonDocument));
    expect(message).toMatch(/: the API reported errors \(HTTP 200\):\n- x{500}… \(BIG\)$/);
  });

  test('with many errors gives a short message, and all of them as data', async () => {
    const many = Array(25).fill(errors[0]);
    const { execute } = await setUp(replyJson({ errors: many }));
    const error = await failure(execute(SearchPersonDocument));
    expect(error).toMatchObject({ status: 200, graphqlErrors: many, message: expect.stringMatching(/and 15 more$/) });
  });

  test.each<[string, Reply]>([
    ['lost', (response) => response.destroy()],
    ['a 504', replyText(504, '', 'text/plain')],
    ['errors beside data', replyJson({ data: clinicCreated, errors: [{ message: 'Lost the lock' }] })],
    ['of the wrong shape', replyJson({ data: { packet: 7 } })],
  ])('to a mutation, when %s, warns against calling again', async (_, reply) => {
    const { execute } = await setUp(reply, { mutations: ['CreateClinic'] });
    expect((await failure(execute(CreateClinicDocument, newClinic))).message).toContain('may have been applied');
  });
});
