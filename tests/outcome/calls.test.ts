import { buildSchema } from 'graphql';
import { explorerTools, toolsFromSchema } from 'graphql-codegen-mcp/explore';
import { createRuntime, type TypedDocument } from 'graphql-codegen-mcp/runtime';
import { describe, expect, test } from 'vitest';
import { freePort } from '../../scripts/support/ports.js';
import { replyJson, replyText } from '../runtime/scripted-api.js';
import { failure, setUp } from '../runtime/set-up.js';
import { generate } from '../support/codegen.js';
import { connect, SDKS } from '../support/mcp.js';
import { failures, operations, schema, startShop, successes } from './shop.js';

const { tools, tool } = await generate({ schema, operations });
const mutations = 'allow';

describe.each(SDKS)('on %s', (sdk) => {
  test.each(successes)('%s of %j gives what the operation selects', async (name, root, data) => {
    const { call } = await connect(sdk, tools, { endpoint: (await startShop(root)).endpoint, mutations });
    expect((await call(name, {})).structuredContent).toEqual(data);
  });

  test.each(failures)('$about fails the call', async ({ tool, root, lines }) => {
    const { call } = await connect(sdk, tools, { endpoint: (await startShop(root)).endpoint, mutations });
    expect(await call(tool, {})).toEqual({ isError: true, content: [{ type: 'text', text: lines.join('\n') }] });
  });
});

test.each(failures)('execute gives the kind and the effect of $about', async ({ tool: name, root, kind, effect }) => {
  const { execute } = createRuntime({ endpoint: (await startShop(root)).endpoint, mutations });
  const error = await failure(execute(tool(name).document as TypedDocument<object, object>));
  expect(error).toMatchObject({ kind, effect });
  // A tool that is written by hand decides for itself what a model sees of the data.
  expect(error.message).not.toContain('o7');
});

describe('a tool with no operation of its own', () => {
  const others = [...toolsFromSchema(schema, { onNotice() {} }), ...explorerTools(buildSchema(schema))];
  const calls = [
    ['Place', { fields: ['order.id'] }],
    ['execute_graphql', { query: 'mutation { ...P } fragment P on Mutation { place { order { id } } }' }],
  ] as const;

  test.each(calls)('%s is refused, and succeeds, as a generated one does', async (name, args) => {
    const root = { place: { order: { id: 'o7' }, userErrors: [{ message: 'Sold out' }] } };
    const { call } = await connect('SDK 2', others, { endpoint: (await startShop(root)).endpoint, mutations });
    expect(await call(name, args)).toMatchObject({
      isError: true,
      content: [{ text: expect.stringMatching(/refused.*Sold out/s) }],
    });
    root.place.userErrors = [];
    expect((await call(name, args)).structuredContent).toEqual({ place: { order: { id: 'o7' } } });
  });
});

describe('a mutation that gets no data', () => {
  const errors = (code?: string) => [{ message: 'No', extensions: { code } }];

  test.each([
    ['HTTP 408', replyText(408, 'Request Timeout', 'text/plain')],
    ['HTTP 499', replyText(499, '', 'text/plain')],
    ['HTTP 504 with errors', replyJson({ errors: errors() }, 504)],
    ['a bare error', replyJson({ errors: errors() })],
    ['a bare error with HTTP 400', replyJson({ errors: errors() }, 400)],
    ['an error with no locations in its list', replyJson({ errors: [{ message: 'No', locations: [] }] })],
    ["a gateway's check of the answer", replyJson({ errors: errors('RESPONSE_VALIDATION_FAILED') })],
    ['null data', replyJson({ data: null, errors: errors() })],
    ["a gateway's timeout in a 200", replyJson({ errors: errors('GATEWAY_TIMEOUT') })],
    ['an error with a path', replyJson({ errors: [{ message: 'No', path: ['place'] }] }, 400)],
  ])('may have been applied after %s', async (_, reply) => {
    const { run } = await setUp(reply, { mutations });
    expect(await failure(run(tool('Place')))).toMatchObject({
      effect: 'unknown',
      message: expect.stringContaining('may have been applied'),
    });
  });

  test.each([
    ['a validation error', replyJson({ errors: errors('GRAPHQL_VALIDATION_FAILED') }, 400)],
    ['one with null data', replyJson({ data: null, errors: errors('validation-failed') })],
    [
      'one that points into the document',
      replyJson({ errors: [{ message: 'No', locations: [{ line: 1, column: 2 }] }] }),
    ],
    ['HTTP 401', replyText(401, '', 'text/plain')],
    ['HTTP 429', replyText(429, '', 'text/plain')],
    ['throttling', replyJson({ errors: errors('THROTTLED') })],
  ])('was never executed after %s', async (_, reply) => {
    const { run, requests } = await setUp(reply, { mutations });
    expect(await failure(run(tool('Place')))).toMatchObject({
      effect: 'none',
      message: expect.not.stringContaining('applied'),
    });
    expect(requests).toHaveLength(1);
  });

  test('was never executed if the connection was refused', async () => {
    const { execute } = createRuntime({ endpoint: `http://127.0.0.1:${await freePort()}/`, mutations });
    const error = await failure(execute(tool('Place').document as TypedDocument<object, object>));
    expect(error).toMatchObject({ kind: 'network', effect: 'none', message: expect.not.stringContaining('applied') });
  });
});
