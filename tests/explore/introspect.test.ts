import { GraphQLError, NoSchemaIntrospectionCustomRule, printSchema, type ValidationRule } from 'graphql';
import { introspect } from 'graphql-codegen-mcp/explore';
import { createYoga } from 'graphql-yoga';
import { describe, expect, test } from 'vitest';
import { replyJson, replyText, startApi, unending } from '../runtime/scripted-api.js';
import { listen } from '../support/listen.js';
import { schema, startLibrary } from './library.js';

const failureOf = (promise: Promise<unknown>) =>
  promise.then(
    () => expect.unreachable('It should have failed'),
    (error) => error,
  );

/** A server that does not know these parts of the introspection schema. */
const lacking =
  (...coordinates: string[]): ValidationRule =>
  (context) => ({
    Field(node) {
      const field = `${context.getParentType()}.${node.name.value}`;
      const used = node.arguments?.length ? [field, `${field}()`] : [field];
      if (used.some((it) => coordinates.includes(it))) context.reportError(new GraphQLError('Bad request'));
    },
  });

const DEPRECATED_INPUTS = ['__Field.args()', '__Type.inputFields()', '__InputValue.deprecationReason'];

const wrappersAtMost =
  (most: number): ValidationRule =>
  (context) => {
    let count = 0;
    return {
      Field({ name }) {
        if (name.value === 'ofType' && ++count === most + 1) context.reportError(new GraphQLError('Query is too deep'));
      },
    };
  };

test('reads the whole schema of a current server in one request, with the headers', async () => {
  const api = await startLibrary();
  const read = await introspect(api.endpoint, { schemaHeaders: { 'X-Key': 'k' } });
  expect(printSchema(read)).toBe(printSchema(schema));
  expect(api.requests).toMatchObject([{ headers: { 'x-key': 'k' } }]);
});

test('reads the schema of Yoga', async () => {
  const origin = await listen(createYoga({ schema, logging: false }));
  const read = await introspect(`${origin}/graphql`);
  expect(printSchema(read)).toBe(printSchema(schema));
});

describe('asks for what the server has', () => {
  const marks = ['input By @oneOf', 'old: Int @deprecated', '@specifiedBy', 'repeatable'];
  const noProbes: ValidationRule = (context) => ({
    Document({ definitions }) {
      if (definitions.length === 1) context.reportError(new GraphQLError('Not on the list'));
    },
  });

  test.each<[string, ValidationRule[], boolean[]]>([
    ['no @oneOf', [lacking('__Type.isOneOf')], [false, true, true, true]],
    ['no deprecated inputs', [lacking(...DEPRECATED_INPUTS)], [true, false, true, true]],
    [
      'the 2018 spec',
      [lacking(...DEPRECATED_INPUTS, '__Type.isOneOf', '__Type.specifiedByURL', '__Directive.isRepeatable')],
      [false, false, false, false],
    ],
    ['no @oneOf, and no probes', [lacking('__Type.isOneOf'), noProbes], [false, false, false, false]],
    ['a limit on depth', [wrappersAtMost(3)], [true, true, true, true]],
  ])('%s', async (_name, rules, expected) => {
    const printed = printSchema(await introspect((await startLibrary(rules)).endpoint));
    expect(printed).toContain('[Book!]!');
    expect(marks.map((mark) => printed.includes(mark))).toEqual(expected);
  });

  test('and gives up on one that refuses every depth', async () => {
    const { endpoint } = await startLibrary([wrappersAtMost(1)]);
    await expect(introspect(endpoint)).rejects.toThrow(/refused introspection.*too deep.*--schema/s);
  });
});

describe('says that introspection is off', () => {
  const off = /^Introspection is off.*--schema FILE/s;

  test("under graphql-js's rule", async () => {
    const api = await startLibrary([NoSchemaIntrospectionCustomRule]);
    await expect(introspect(api.endpoint)).rejects.toThrow(off);
    expect(api.requests).toHaveLength(1);
  });

  test.each([
    [400, { message: 'GraphQL introspection is not allowed by Apollo Server, but the query contained __schema' }],
    [400, { message: 'No', extensions: { code: 'INTROSPECTION_DISABLED' } }],
    [200, { message: "field '__schema' not found in type: 'query_root'" }],
    [200, { message: 'Introspection is disabled for role user' }],
    [200, { message: 'Cannot query field "__schema" on type "Query".' }],
    [403, { message: 'introspection disabled' }],
  ])('for %i %j', async (status, error) => {
    const { endpoint } = await startApi(replyJson({ errors: [error] }, status));
    await expect(introspect(endpoint)).rejects.toThrow(off);
  });
});

test.each([
  replyText(401, '', 'text/plain'),
  replyJson({ errors: [{ message: 'No' }] }, 403),
  replyJson({ errors: [{ message: 'No', extensions: { code: 'UNAUTHENTICATED' } }] }),
])('blames the credentials, and asks no more (%#)', async (reply) => {
  const api = await startApi(reply);
  await expect(introspect(api.endpoint)).rejects.toThrow(/^The API refused the credentials.*headers\.$/s);
  expect(api.requests).toHaveLength(1);
});

test.each([
  [replyText(200, '<html>', 'text/html'), /HTML page.*GraphQL endpoint/],
  [replyJson({ data: { books: [] } }), /no schema/],
  [replyJson({ data: { __schema: {} } }), /not a whole schema/],
])('takes no other answer for a schema (%#)', async (reply, message) => {
  await expect(introspect((await startApi(reply)).endpoint)).rejects.toThrow(message);
});

describe('guards', () => {
  test('takes only HTTP and HTTPS', async () => {
    await expect(introspect('schema.graphql')).rejects.toThrow("The API's URL must be an HTTP or HTTPS URL");
    await expect(introspect('data:application/json,{}')).rejects.toThrow('HTTP or HTTPS');
  });

  test('follows no redirect', async () => {
    const target = await startLibrary();
    const { endpoint } = await startApi((response) => response.writeHead(307, { location: target.endpoint }).end());
    await expect(introspect(endpoint)).rejects.toThrow(new RegExp(`redirect to <${target.endpoint}>.*final URL`));
    expect(target.requests).toEqual([]);
  });

  test('takes a 403 that is a rate limit for no fault of the credentials', async () => {
    const { endpoint, requests } = await startApi(replyJson({ errors: [{ message: 'A secondary rate limit' }] }, 403));
    await expect(introspect(endpoint)).rejects.toThrow(/rate limit held introspection back.*Try again later/s);
    expect(requests).toMatchObject([{ headers: { 'user-agent': 'graphql-codegen-mcp' } }]);
  });

  test('has a deadline and a cap on size', async () => {
    const silent = await startApi(unending().reply);
    await expect(introspect(silent.endpoint, { timeoutMs: 50 })).rejects.toMatchObject({ kind: 'timeout' });
    const { endpoint } = await startLibrary();
    await expect(introspect(endpoint, { maxResponseBytes: 1000 })).rejects.toMatchObject({ kind: 'size' });
    await expect(introspect(endpoint, { timeoutMs: 0 })).rejects.toThrow('introspect: `timeoutMs`');
  });

  test("puts no header's value in an error", async () => {
    const secret = 'hunter2-hunter2';
    const echoes = [
      replyJson({ errors: [{ message: `Bad token ${secret}`, extensions: { token: secret } }] }, 401),
      replyJson({ data: { __schema: { types: [{ kind: secret }] } } }),
    ];
    for (const reply of echoes) {
      const { endpoint } = await startApi(reply);
      const error = await failureOf(introspect(endpoint, { schemaHeaders: { authorization: `Bearer ${secret}` } }));
      expect(error.message).toContain('[redacted]');
      expect(error.stack + JSON.stringify(error)).not.toContain(secret);

      const invalid = await failureOf(introspect(endpoint, { schemaHeaders: { authorization: `${secret}\nx` } }));
      expect(invalid.message).toMatch(/^introspect: `schemaHeaders` has a character .* "authorization"\.$/);
    }
  });
});
