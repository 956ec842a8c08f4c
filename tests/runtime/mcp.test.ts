import { createRuntime, type RuntimeOptions } from 'graphql-codegen-mcp/runtime';
import { describe, expect, test } from 'vitest';
import { allMcpTools, CreateClinicToolDefinition } from '../../examples/clinic/dataspace-graphql.js';
import { connect, SDKS } from '../support/mcp.js';
import { clinicCreated, clinicsFound, inMoscow, newClinic } from './clinic-data.js';
import { type Reply, replyJson, startApi } from './scripted-api.js';

const success = (data: object) => ({
  content: [{ type: 'text', text: JSON.stringify(data) }],
  structuredContent: data,
});
const failure = (text: string) => ({ content: [{ type: 'text', text: expect.stringContaining(text) }], isError: true });

describe.each(SDKS)('on MCP %s', (sdk) => {
  async function setUp(reply: Reply, options: Partial<RuntimeOptions> = {}) {
    const { endpoint, requests } = await startApi(reply);
    return { ...(await connect(sdk, allMcpTools, { endpoint, ...options })), requests };
  }

  test('a call gives the data, and the same JSON as text', async () => {
    const data = { ...clinicsFound, unasked: true };
    const { call, requests } = await setUp(replyJson({ data }));
    expect(await call('SearchClinicByCity', inMoscow)).toEqual(success(data));
    expect(requests[0]?.body).toHaveProperty('variables', inMoscow);
  });

  test('an unknown argument is named, and nothing is sent', async () => {
    const { call, requests } = await setUp(replyJson({ data: clinicsFound }));
    expect(await call('SearchClinicByCity', { ...inMoscow, limit: 1 })).toEqual(failure('limit'));
    expect(requests).toEqual([]);
  });

  test('a mutation is denied by default', async () => {
    const { call, requests } = await setUp(replyJson({ data: clinicCreated }));
    expect(await call('CreateClinic', newClinic)).toEqual(failure("mutations: ['CreateClinic']"));
    expect(requests).toEqual([]);
  });

  test('a listed mutation is sent', async () => {
    const { call } = await setUp(replyJson({ data: clinicCreated }), { mutations: ['CreateClinic'] });
    expect(await call('CreateClinic', newClinic)).toEqual(success(clinicCreated));
  });

  test.each<[string, Reply, string]>([
    ['a GraphQL error', replyJson({ data: clinicsFound, errors: [{ message: 'Not yours' }] }), 'Not yours'],
    ['a wrong result', replyJson({ data: { searchClinic: { elems: [null] } } }), 'searchClinic.elems.0'],
    ['a dropped connection', (response) => response.destroy(), 'no answer'],
  ])('%s is an error result, with no structured content and no header', async (_, reply, text) => {
    const { call, listed } = await setUp(reply, { headers: { authorization: 'Bearer s3cret' } });
    const result = await call('SearchClinicByCity', inMoscow);
    expect(result).toEqual(failure(text));
    expect(JSON.stringify([listed, result])).not.toContain('s3cret');
  });
});

test('a handler checks its arguments itself, when no SDK has', async () => {
  const { endpoint, requests } = await startApi(replyJson({ data: clinicCreated }));
  const handler = createRuntime({ endpoint, mutations: 'allow' }).defaultMcpHandler(CreateClinicToolDefinition);
  expect(await handler({ input: { name: 7 } })).toEqual(failure('input.name'));
  expect(requests).toEqual([]);
});

test('calling a mutation read-only does not allow it', async () => {
  const { endpoint, requests } = await startApi(replyJson({ data: clinicCreated }));
  const { config } = CreateClinicToolDefinition;
  const annotations = { ...config.annotations, readOnlyHint: true };
  const tool = { ...CreateClinicToolDefinition, config: { ...config, annotations } };
  expect(await createRuntime({ endpoint }).defaultMcpHandler(tool)(newClinic)).toEqual(failure('does not allow'));
  expect(requests).toEqual([]);
});
