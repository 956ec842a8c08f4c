// A `@private` field reaches a view, and a model by no door.
import { aiSdkTools } from 'graphql-codegen-mcp/agents';
import { createRuntime } from 'graphql-codegen-mcp/runtime';
import { defineTool } from 'graphql-codegen-mcp/server';
import { expect, test } from 'vitest';
import { replyJson, startApi } from '../runtime/scripted-api.js';
import { generate } from '../support/codegen.js';
import { connect as connectPlain, SDKS } from '../support/mcp.js';
import { CLIENTS, connect, failure } from './clients.js';
import { ANN, club, IBAN, SCHEMA, startClub, viewOf } from './club.js';

const ANSWER = { data: { member: ANN } };
const PUBLIC = { member: { name: 'Ann', age: 30, home: { city: 'Ulm' } } };
const PRIVATE = /DE02|red-17|FULL|iban|door|account/;

test.each(CLIENTS)('%s gets it in `_meta` if it has views, and otherwise not at all', async (kind) => {
  const { url, api } = await startClub(ANSWER);
  const result = await (await connect(kind, url, { views: true })).callTool({ name: 'Member' });
  expect(result).toMatchObject({ content: [{ text: JSON.stringify(PUBLIC) }] });
  expect([result.structuredContent, viewOf(result)?.data]).toEqual([PUBLIC, ANSWER.data]);
  expect(JSON.stringify(await (await connect(kind, url)).callTool({ name: 'Member' }))).not.toMatch(PRIVATE);
  expect(JSON.stringify(api.requests)).not.toContain('@private');
});

test('it is private beside a fragment that selects it too, and no schema, search or script has it', async () => {
  const { client, call } = await startClub(ANSWER, { scripts: true });
  expect(JSON.stringify(await client.listTools())).not.toMatch(PRIVATE);
  const payee = await call('Payee');
  expect(JSON.stringify(payee.content)).not.toContain(IBAN);
  expect(viewOf(payee)).toMatchObject({ data: { member: { iban: IBAN } } });

  const script = await call('run_script', {
    code: 'const it = await tools.Member(); show.table({ rows: [it] }); return it',
  });
  expect(script.structuredContent).toMatchObject({ result: PUBLIC });
  const types = await call('describe_script_tools', { names: ['Member', 'Payee', 'Members'] });
  expect(JSON.stringify([script, types])).not.toMatch(PRIVATE);

  const search = await startClub(ANSWER, { discovery: 'search' });
  expect((await search.call('search_tools', { query: 'iban' })).structuredContent).toMatchObject({ tools: [] });
});

test('`fields` cannot name it, and the view still gets it', async () => {
  const { call } = await startClub(ANSWER);
  const refused = await call('Member', { fields: ['member.iban'] });
  expect(refused).toMatchObject(failure('member.name'));
  expect(JSON.stringify(refused)).not.toMatch(PRIVATE);
  const result = await call('Member', { fields: ['member.name'] });
  expect([result.structuredContent, viewOf(result)?.data]).toEqual([{ member: { name: 'Ann' } }, ANSWER.data]);
});

test('other doors leave it out, and `execute` keeps it', async () => {
  const { endpoint } = await startApi(replyJson(ANSWER));
  const tool = club.tool('Member');
  for (const sdk of SDKS) {
    const result = await (await connectPlain(sdk, [tool], { endpoint })).call('Member', {});
    expect(result.structuredContent).toEqual(PUBLIC);
    expect(JSON.stringify(result)).not.toMatch(PRIVATE);
  }
  const offered = await aiSdkTools({ tools: [tool], endpoint }).Member?.execute({}, {
    toolCallId: '1',
    messages: [],
  } as never);
  expect(JSON.stringify(offered)).toContain('Ulm');
  expect(JSON.stringify(offered)).not.toMatch(PRIVATE);
  expect(await createRuntime({ endpoint }).execute(tool.document as never)).toEqual(ANSWER.data);
});

test('a handler that passes on what `execute` gave passes none on, and can read one by its name', async () => {
  const tool = defineTool({
    name: 'Own',
    description: 'Gives a member',
    async handler(_, { execute }) {
      const data = (await execute(club.tool('Member').document as never)) as typeof ANSWER.data;
      return { ...data, copy: { ...data.member }, ending: data.member.iban.slice(-3) };
    },
  });
  const result = await (await startClub(ANSWER, { tools: [tool] })).call('Own');
  expect(result.structuredContent).toEqual({ ...PUBLIC, copy: PUBLIC.member, ending: '300' });
  expect(JSON.stringify(result)).not.toMatch(PRIVATE);
});

test("with a caller, a runtime's `execute` hides them alike, also in the data of an error", async () => {
  const call = async (answer: object) => {
    const { execute } = createRuntime({ endpoint: (await startApi(replyJson(answer))).endpoint });
    return execute(club.tool('Member').document as never, {} as never, { caller: {} }).catch((error) => error.data);
  };
  for (const data of [await call(ANSWER), await call({ ...ANSWER, errors: [{ message: 'Slow' }] })]) {
    expect(JSON.stringify(data)).toBe(JSON.stringify(PUBLIC));
    expect(data).toHaveProperty('member.iban', IBAN);
  }
});

const atField = { message: `Cannot represent ${IBAN}`, path: ['member', 'iban'], extensions: { code: IBAN } };
const quoting = { message: `${IBAN} is blocked`, path: ['member', 'age'], extensions: { code: IBAN } };
const withIban = (iban: string, ...errors: object[]) => ({ data: { member: { ...ANN, iban } }, errors });
const paid = (...userErrors: object[]) => ({ data: { pay: { member: { name: 'Ann', iban: IBAN }, userErrors } } });

test.each([
  ['an error at it', 'Member', { data: { member: { ...ANN, iban: null } }, errors: [atField] }, '(private)'],
  ['an error at it with no data', 'Member', { data: null, errors: [atField] }, '(private)'],
  [
    'an error at it whose index is text',
    'Members',
    { errors: [{ ...atField, path: ['members', 'edges', '0', 'node', 'iban'] }] },
    '(private)',
  ],
  ['an error that quotes it', 'Member', { ...ANSWER, errors: [quoting] }, '[redacted] is blocked'],
  ['a reason outside a list of errors', 'Member', { ...ANSWER, errors: quoting }, '[redacted] is blocked'],
  ['an error that quotes it as JSON', 'Member', withIban('DE02"1', { message: 'No "DE02\\"1"' }), '[redacted]'],
  [
    'an error that quotes two that overlap',
    'Member',
    withIban('xx-red', { message: 'No xx-red-17.' }),
    'No [redacted].',
  ],
  ['an error that quotes a short one', 'Member', withIban('Bo', { message: 'Bo is Bob' }), '[redacted] is Bob'],
  [
    'an error that quotes one with no spaces',
    'Member',
    withIban('王芳', { message: '用户王芳已' }),
    '用户[redacted]已',
  ],
  ['an error that respells it', 'Member', withIban('ON_HOLD', { message: 'It is on hold' }), 'It is [redacted]'],
  ['a value of the wrong type', 'Member', { data: { member: { ...ANN, iban: [IBAN] } } }, '(private)'],
  [
    'an error that quotes one that did not come',
    'Member',
    { data: { member: null }, errors: [{ message: `${IBAN} of DE02@a.example is locked`, path: ['member'] }] },
    '[redacted] of [redacted] is locked',
  ],
  [
    'such an error with a code, details and a stack trace',
    'Member',
    { errors: [{ message: 'No 12 at iban (/a/b.js:1234:5)', extensions: { code: 'E1042', of: IBAN, sum: 5200 } }] },
    JSON.stringify('No 12 (E1042) {"of":"[redacted]","sum":"[redacted]"}').slice(1, -1),
  ],
  [
    'a refusal that quotes one that did not come',
    'Pay',
    { data: { pay: { member: null, userErrors: [{ message: `Account ${IBAN} is closed.` }] } } },
    'Account [redacted] is closed.',
  ],
  ['a refusal that has one', 'Pay', paid({ message: `No ${IBAN}`, account: 'x' }), 'No [redacted]'],
])('%s tells nothing of it, to the model or the audit log', async (_, name, answer, told) => {
  for (const partialData of [false, true]) {
    const { call, records } = await startClub(answer, { partialData });
    const { content, structuredContent } = await call(name);
    const seen = JSON.stringify([content, structuredContent, records]);
    expect(seen).toContain(told);
    expect(seen).not.toMatch(PRIVATE);
  }
});

test.each(['FULL', 'VIP'])('the code %s, which equals it, is not audited even from a late error', async (code) => {
  const early = Array(12).fill({ message: 'Slow', extensions: { code: 'SLOW' } });
  const { call, records } = await startClub(withIban('VIP', ...early, { message: 'No', extensions: { code } }));
  await call('Member');
  expect(records).toMatchObject([{ errorCodes: ['SLOW'] }]);
});

test('a private file is not attached, and a private object goes whole in each member of a union', async () => {
  const { tools } = await generate({
    schema: `${SCHEMA} type Firm { name: String!, home: Home, logo: String } union Party = Member | Firm
      extend type Query { parties: [Party!]! }`,
    operations: `query parties { parties {
      ... on Member { name home @private { door } }
      ... on Firm { name logo @private @mcpFile(mimeType: "image/png") }
    } }`,
  });
  const parties = [
    { name: 'Ann', home: { door: 'red-17' } },
    { name: 'Acme', logo: 'DE02AAAA' },
  ];
  const { client, call } = await startClub({ data: { parties } }, { tools });
  const listed = await client.listTools();
  const { content, structuredContent } = await call('Parties');
  expect(structuredContent).toEqual({ parties: [{ name: 'Ann' }, { name: 'Acme' }] });
  expect(content).toHaveLength(1);
  expect(JSON.stringify(listed)).not.toMatch(/home|door|logo/);
});

test('its size counts against the view alone', async () => {
  const sized = (length: number) => ({ data: { member: { ...ANN, iban: 'x'.repeat(length) } } });
  const large = await (await startClub(sized(5000), { maxResultBytes: 1000 })).call('Member');
  expect([large.structuredContent, viewOf(large)?.data]).toEqual([PUBLIC, sized(5000).data]);

  const huge = await (await startClub(sized(4.5 * 2 ** 20))).call('Member');
  expect(huge.structuredContent).toEqual({ ...PUBLIC, __note: expect.stringContaining('too large for its view') });
  expect(JSON.stringify(viewOf(huge))).not.toMatch(/iban|xxx/);
});
