import {
  type AuditRecord,
  type CallableTool,
  createRuntime,
  OperationError,
  type RuntimeOptions,
  type TypedDocument,
} from 'graphql-codegen-mcp/runtime';
import { defineTool } from 'graphql-codegen-mcp/server';
import { expect, test, vi } from 'vitest';
import { replyJson, startApi } from '../runtime/scripted-api.js';
import { generate } from '../support/codegen.js';
import { watchStderr } from '../support/stderr.js';
import { connect, MODERN } from './clients.js';
import { notes, startNotesApi } from './notes.js';
import { startServer } from './servers.js';

const bank = await generate({
  schema: 'type Query { a: Int } type Payload { id: ID errors: [String!] } type Mutation { pay(amount: Int): Payload }',
  operations: `
    mutation pay($amount: Int) { pay(amount: $amount) { id errors } }
    mutation payTwice { pay { id errors } again: pay { id errors } }
  `,
});
const PayDocument = bank.exports.PayDocument as TypedDocument<object, object>;
const toolNamed = (wanted: string) => bank.tools.find(({ name }) => name === wanted) ?? expect.unreachable();
const [paid, refused] = [
  { id: '1', errors: [] },
  { id: null, errors: ['No funds'] },
];

/** Each answer is a body, or a status. */
async function recordOf(
  tool: CallableTool,
  answers: (object | number)[],
  options: Partial<RuntimeOptions> = {},
  args = {},
) {
  const records: AuditRecord[] = [];
  const unsent = [...answers];
  const fetch = () => {
    const answer = unsent.shift();
    return typeof answer === 'number' ? new Response(null, { status: answer }) : Response.json(answer);
  };
  const audit = (record: AuditRecord) => void records.push(record);
  const runtime = createRuntime({ endpoint: 'http://127.0.0.1/unused', mutations: 'allow', fetch, audit, ...options });
  await runtime.callTool(tool, args, {});
  expect(records).toHaveLength(1);
  return records[0];
}

test.each<[string, string, string, object | number, Partial<RuntimeOptions>?]>([
  ['succeeds', 'applied', 'Pay', { data: { pay: paid } }],
  ['is shortened', 'applied', 'Pay', { data: { pay: { ...paid, id: 'x'.repeat(5000) } } }, { maxResultBytes: 1000 }],
  ['is too large to show', 'applied', 'Pay', { data: { pay: paid } }, { maxResultBytes: 10 }],
  ['shows nothing', 'unknown', 'Pay', { data: { pay: null } }],
  ['the policy denies', 'refused', 'Pay', 200, { mutations: 'deny' }],
  ['the API refuses in its result', 'refused', 'Pay', { data: { pay: refused } }],
  ['the API turns away', 'refused', 'Pay', 401],
  ['a gateway loses', 'unknown', 'Pay', 504],
  ['is refused in part', 'partial', 'PayTwice', { data: { pay: paid, again: refused } }],
  ['fails in its resolver', 'unknown', 'Pay', { data: { pay: null }, errors: [{ message: 'Oops', path: ['pay'] }] }],
])('a write that %s is recorded as %s', async (...[, write, name, answer, options]) => {
  expect(await recordOf(toolNamed(name), [answer], options)).toMatchObject({ write });
});

test.each([
  ['applied', [paid, paid]],
  ['refused', [refused, refused]],
  ['partial', [paid, refused]],
  ['applied', []],
])('a handler that hides how its mutations went is recorded as %s', async (write, payloads) => {
  const tool = defineTool({
    name: 'PayAll',
    description: 'Pays',
    mutates: true,
    async handler(_, { execute }) {
      await Promise.allSettled(payloads.map(() => execute(PayDocument, {})));
      return 'done';
    },
  });
  const answers = payloads.map((pay) => ({ data: { pay } }));
  expect(await recordOf(tool, answers)).toMatchObject({ outcome: 'ok', write });
});

test('a handler that fails with no mutation sent may have written in another way', async () => {
  const handler = () => Promise.reject(new OperationError('denied', 'No'));
  const tool = defineTool({ name: 'Mail', description: 'Mails', mutates: true, handler });
  expect(await recordOf(tool, [])).toMatchObject({ write: 'unknown' });
});

test.each([() => JSON.parse('{'), () => ({ big: 1n }), async () => JSON.parse('{')])(
  'a faulty `auditArguments` costs only the arguments: %s',
  async (auditArguments) => {
    const stderr = watchStderr();
    const record = await recordOf(toolNamed('Pay'), [{ data: { pay: paid } }], { auditArguments } as never);
    expect(record).toMatchObject({ outcome: 'ok', write: 'applied', arguments: undefined });
    expect(stderr.mock.calls.join()).toContain('`auditArguments` function failed for Pay');
  },
);

test('a record names who confirmed, and by default no argument', async () => {
  const { url, records } = await startServer({ mutations: 'allow', confirm: ['Add'] });
  const client = await connect(MODERN, url, { person: vi.fn().mockReturnValueOnce('accept') });
  for (const name of ['Add', 'Add', 'Echo']) await client.callTool({ name, arguments: { text: 'milk' } });
  await client.callTool({ name: 'Wipe' });
  expect(records.map((record) => [(record as AuditRecord).write, (record as AuditRecord).confirmedBy])).toEqual([
    ['applied', 'anonymous'],
    ['refused', undefined],
    [undefined, undefined],
    ['applied', undefined],
  ]);
  expect(JSON.stringify(records)).not.toContain('milk');
});

test("a record keeps the arguments that its group picks, or else the server's choice", async () => {
  const group = { tools: notes.tools, endpoint: (await startNotesApi()).endpoint };
  const pick =
    (wanted: string): RuntimeOptions['auditArguments'] =>
    ({ tool, args }) =>
      tool === wanted ? { [wanted]: args.text } : undefined;
  const groups = [
    { ...group, prefix: 'a_' },
    { ...group, prefix: 'b_', auditArguments: pick('Echo') },
  ];
  const options = { tools: undefined, endpoint: undefined, groups, auditArguments: pick('a_Echo') };
  const { url, records } = await startServer(options as never);
  const client = await connect(MODERN, url);
  for (const name of ['a_Echo', 'b_Echo']) await client.callTool({ name, arguments: { text: 'milk' } });
  await client.callTool({ name: 'a_Mine' });
  expect(records.map((record) => (record as AuditRecord).arguments)).toEqual([
    { a_Echo: 'milk' },
    { Echo: 'milk' },
    undefined,
  ]);
});

test.each([42, 0])('the numeric subject %i is named, and fills a variable that takes text', async (sub) => {
  const mine = await generate({
    schema: 'type Query { a: Int } type Mutation { clear(owner: ID!, number: Int!): Int }',
    operations: 'mutation clear($owner: ID!, $number: Int!) { clear(owner: $owner, number: $number) }',
    config: {
      tools: { clear: { variables: { owner: { from: { claim: 'sub' } }, number: { from: { claim: 'sub' } } } } },
    },
  });
  const { endpoint, requests } = await startApi(replyJson({ data: { clear: 1 } }));
  const auth = { verify: () => ({ sub, client_id: sub || undefined }) };
  const { url, records } = await startServer({
    tools: mine.tools,
    endpoint,
    auth,
    mutations: 'allow',
    confirm: ['Clear'],
  });
  const client = await connect(MODERN, url, { headers: { authorization: 'Bearer key' }, person: () => 'accept' });
  await client.callTool({ name: 'Clear' });
  expect(records).toMatchObject([{ subject: `${sub}`, confirmedBy: `${sub}`, clientId: sub ? `${sub}` : undefined }]);
  expect(requests).toMatchObject([{ body: { variables: { owner: `${sub}`, number: sub } } }]);
});
