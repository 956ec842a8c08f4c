import { describe, expect, test } from 'vitest';
import { generate } from '../support/codegen.js';
import { watchStderr } from '../support/stderr.js';
import { HTTP_CLIENTS, textOf } from './http-clients.js';
import { replyJson } from './scripted-api.js';
import { failure, setUp } from './set-up.js';

const { tools, tool } = await generate({
  schema: `
    scalar Json
    scalar Url
    enum State { OPEN CLOSED }
    input Filter { text: String, after: Int, ids: [ID!], and: [Filter!] }
    type Issue { id: ID!, number: Int!, state: State! }
    type Pull { title: String! }
    union Item = Issue | Pull
    type Merged { id: ID!, state: State! }
    type ConflictError { message: String! }
    union MergeResult = Merged | ConflictError
    enum Status { OK FAILED }
    type ClosePayload { status: Status!, issue: Issue }
    type Mutation { merge: MergeResult!, close: ClosePayload! }
    type Query {
      count(filter: Filter, first: Int, weight: Float, open: Boolean, id: ID, text: String, tags: [String!], extra: Json): Int
      issues: [Issue!]!
      items: [Item!]!
      links: [Url!]
    }
  `,
  operations: `
    query count($filter: Filter, $first: Int, $weight: Float, $open: Boolean, $id: ID, $text: String, $tags: [String!], $extra: Json) {
      count(filter: $filter, first: $first, weight: $weight, open: $open, id: $id, text: $text, tags: $tags, extra: $extra)
    }
    mutation merge { merge { ... on Merged { id state } ... on ConflictError { message } } }
    mutation mergeName { merge { kind: __typename } }
    mutation mergeOnly { merge { ... on Merged { id } } }
    mutation closeOnly { close { issue { id } } }
    mutation close { close { status issue { state } } }
    query links { links }
    query issues { issues { id number state } }
    query named { items { __typename ... on Issue { number } ... on Pull { title } } }
    query unnamed { items { ... on Issue { number } ... on Pull { title } } }
  `,
  config: { scalarSchemas: { Url: 'z.url()' } },
});

const RESPELT = [
  [
    { first: '2', weight: '-1.5e3', open: 'true' },
    { first: 2, weight: -1500, open: true },
  ],
  [
    { id: 7, filter: { ids: [8, '9'] } },
    { id: '7', filter: { ids: ['8', '9'] } },
  ],
  [
    { tags: '["a"]', filter: '{"after":"3","and":"[{\\"ids\\":[4]}]"}' },
    { tags: ['a'], filter: { after: 3, and: [{ ids: ['4'] }] } },
  ],
] as const;

const TEXT = { text: '{"a":1}', id: '007', extra: '[1]', tags: ['2', 'true', 'null'] };

const REFUSED = [
  [{ first: '2.5' }, /first/],
  [{ first: '' }, /first/],
  [{ first: '0x10' }, /first/],
  [{ first: '2147483648' }, /first/],
  [{ filter: { ids: 'null', and: ['null'] } }, /received null/],
  [{ open: '1' }, /open/],
  [{ id: 1.5 }, /id/],
  [{ id: 2 ** 53 }, /id.*string/s],
  [{ text: 7 }, /text/],
  [{ tags: 'a' }, /tags/],
  [{ tags: '"a"' }, /tags/],
  [{ filter: '{"txet":"a"}' }, /txet/],
  [{ filter: '{"text":' }, /filter/],
] as const;

const issue = { id: '1', number: 1, state: 'OPEN' };

const DRIFT = [
  ['Issues', { issues: [{ ...issue, state: 'DRAFT' }] }, /issues\.state: an enum has a new value/],
  ['Issues', { issues: [{ ...issue, number: 2 ** 31 }] }, /issues\.number: an Int is past 32 bits/],
  ['Links', { links: ['/a.png', '/b.png'] }, /links: .* mapping of Url in scalarSchemas(?!.*regenerate)/],
  ['Named', { items: [{ __typename: 'Discussion' }] }, /items: .* a new member/],
  ['Unnamed', { items: [{}, { title: 'a' }] }, /items: .* a new member/],
] as const;

const WRONG = [
  ['Issues', { issues: [{ ...issue, state: 1 }] }],
  ['Issues', { issues: [{ ...issue, number: '1' }] }],
  ['Issues', { issues: [{ ...issue, number: 1.5 }] }],
  ['Issues', { issues: [{ ...issue, id: true }] }],
  ['Issues', { issues: [{ ...issue, state: null }] }],
  ['Named', { items: [{ __typename: 'Issue' }] }],
  ['Named', { items: [{ __typename: 1 }] }],
  ['Unnamed', { items: [{ title: 1 }] }],
] as const;

describe.each(HTTP_CLIENTS)('a tool on %s', (_, connect) => {
  async function start(data: object) {
    const { runtime, requests } = await setUp(replyJson({ data }), { mutations: 'allow' });
    return {
      call: await connect(tools, runtime),
      sent: () => requests.map(({ body }) => (body as { variables: object }).variables),
    };
  }

  test('takes an argument that has one reading, and leaves text alone', async () => {
    const { call, sent } = await start({ count: 1 });
    for (const [args] of RESPELT) await call('Count', args);
    await call('Count', TEXT);
    expect(sent()).toEqual([...RESPELT.map(([, meant]) => meant), TEXT]);
  });

  test('refuses every other spelling', async () => {
    const { call, sent } = await start({ count: 1 });
    for (const [args, problem] of REFUSED) expect(textOf(await call('Count', args))).toMatch(problem);
    expect(sent()).toEqual([]);
  });

  test.each(DRIFT)('%s passes on %j, and logs it once', async (name, data, logged) => {
    const stderr = watchStderr();
    const { call } = await start(data);
    for (const _ of [1, 2]) expect((await call(name)).structuredContent).toEqual(data);
    expect(stderr.mock.calls).toEqual([[expect.stringMatching(logged)]]);
  });

  test('fills in a null that was left out, with no log, where execute refuses it', async () => {
    const stderr = watchStderr();
    expect((await (await start({})).call('Links')).structuredContent).toEqual({ links: null });
    expect(stderr).not.toHaveBeenCalled();
    const { runtime } = await setUp(replyJson({ data: {} }));
    expect(await failure(runtime.execute(tool('Links').document, {} as never))).toMatchObject({ kind: 'result' });
  });

  test('gives an ID that came as a number as a string', async () => {
    const stderr = watchStderr();
    const { call } = await start({ issues: [1, 2].map((id) => ({ ...issue, id })) });
    expect((await call('Issues')).structuredContent).toEqual({ issues: ['1', '2'].map((id) => ({ ...issue, id })) });
    expect(stderr.mock.calls).toEqual([[expect.stringMatching(/issues\.id: an ID came as a number/)]]);
  });

  test.each([
    ['Merge', { merge: { _mcp_typename: 'LockedError' } }],
    ['MergeName', { merge: { kind: 'LockedError', __typename: 'LockedError', _mcp_typename: 'LockedError' } }],
    ['MergeOnly', { merge: { _mcp_typename: 'LockedError' } }],
    ['CloseOnly', { close: { _mcp_status: 'LOCKED', issue: null } }],
    ['Close', { close: { status: 'LOCKED', issue: null } }],
  ])('%s is no success with %j, which may be a new refusal', async (name, data) => {
    const result = await (await start(data)).call(name);
    expect(result.isError).toBe(true);
    expect(textOf(result)).toMatch(/may be a refusal.*LOCKED.*regenerate.*may have been applied/is);
  });

  test('a write survives what is new anywhere else', async () => {
    watchStderr();
    const merged = await (await start({ merge: { _mcp_typename: 'Merged', id: 1, state: 'DRAFT' } })).call('Merge');
    expect(merged.structuredContent).toEqual({ merge: { id: '1', state: 'DRAFT' } });
    const data = { close: { status: 'OK', issue: { state: 'DRAFT' } } };
    expect((await (await start(data)).call('Close')).structuredContent).toEqual(data);
  });

  test.each(WRONG)('%s fails on %j', async (name, data) => {
    watchStderr();
    expect((await (await start(data)).call(name)).isError).toBe(true);
  });
});

describe('code that relies on the types', () => {
  test.each(RESPELT)('is refused %j', async (args) => {
    const { run, requests } = await setUp(replyJson({ data: { count: 1 } }));
    expect((await failure(run(tool('Count'), args))).kind).toBe('arguments');
    expect(requests).toEqual([]);
    expect(tool('Count').inputSchemaObject.safeParse(args).success).toBe(false);
  });

  test.each(DRIFT)('is not given %s with %j', async (name, data) => {
    const { run } = await setUp(replyJson({ data }));
    expect((await failure(run(tool(name)))).message).toMatch(/regenerate/);
    expect(tool(name).outputSchemaObject.safeParse(data).success).toBe(false);
  });
});
