// What the engine derives from a schema, as the contract shows it, and what it then sends.
import { buildSchema, parse, validate } from 'graphql';
import { describe, expect, test } from 'vitest';
import { generate, generateErrors, runInProject } from '../support/codegen.js';

const COMMON = `
  type Thing { id: ID!, name: String, errors: [String!], success: Boolean, status: JobStatus }
  enum JobStatus { QUEUED FAILED }
  type UserError { message: String!, code: String }
  type Query { thing: Thing }`;

/** The rules of the one operation, and its document on one line. graphql-js must find that valid. */
async function derive(types: string, operations: string, config: Record<string, unknown> = {}) {
  const input = { schema: COMMON + types, operations };
  const { outputs, error } = await runInProject({ ...input, config: { ...config, emit: 'contract' } }, 'contract.json');
  if (error) throw error;
  const { tools } = await generate({ ...input, config });
  const sent = String(tools[0]?.document);
  expect(validate(buildSchema(input.schema), parse(sent))).toEqual([]);
  const [tool] = Object.values<{ errorsAt?: string[] }>(JSON.parse(outputs['contract.json'] as string).tools);
  return { rules: tool?.errorsAt ?? [], sent: sent.replace(/\s+/g, ' ') };
}

const ofPayload = (fields: string, types = '') =>
  derive(
    `type SavePayload { thing: Thing, ${fields} } type Mutation { save: SavePayload } ${types}`,
    'mutation m { save { thing { id } } }',
  );

describe('a field of a payload', () => {
  test.each([
    ['errors: [String!]!', 'save.errors'],
    ['user_errors: [UserError!]', 'save.user_errors'],
    ['checkoutErrors: [UserError]', 'save.checkoutErrors'],
    ['error: String', 'save.error'],
    ['error: UserError', 'save.error'],
    ['errorMessage: String', 'save.errorMessage'],
    ['complaints: [UserError!]!', 'save.complaints'],
    ['success: Boolean!', 'save.success.false'],
    ['ok: Boolean', 'save.ok.false'],
    ['isSuccessful: Boolean!', 'save.isSuccessful.false'],
    ['didSucceed: Boolean!', 'save.didSucceed.false'],
    ['saveSuccessful: Boolean!', 'save.saveSuccessful.false'],
    ['hasErrors: Boolean!', 'save.hasErrors.true'],
    ['errors: [UserError!]!, thingErrors: [UserError!]! @deprecated', 'save.errors'],
    ['thingErrors: [UserError!]! @deprecated', 'save.thingErrors'],
  ])('%s tells of a refusal', async (fields, rule) => {
    expect((await ofPayload(fields)).rules).toEqual([rule]);
  });

  test.each([
    'created: Boolean!',
    'warnings: [UserError!]!',
    'lastError: String',
    'partialSuccess: Boolean!',
    'errorMessage: String!',
    'error: UserError!',
    'errors(first: Int): [String]',
  ])('%s does not', async (fields) => {
    expect(await ofPayload(fields)).toEqual({ rules: [], sent: 'mutation m { save { thing { id } } }' });
  });

  test.each([
    ['result', 'DELETED NOT_DELETED', ['NOT_DELETED']],
    ['status', 'Ok Pending RateLimited FailedToSend', ['FailedToSend', 'RateLimited']],
    ['errorCode', 'NO_ERROR BUSY', ['BUSY']],
    ['errorCode', 'DONE ALREADY_DONE', ['ALREADY_DONE']],
    ['status', 'NOT_STARTED NO_ERRORS DONE', []],
    ['status', 'DONE NOT_SUCCESSFUL DOES_NOT_EXIST LIMIT_REACHED', ['DOES_NOT_EXIST', 'NOT_SUCCESSFUL']],
    ['kind', 'PASSED FAILED', []],
  ])('%s of %s fails on %j', async (field, values, failing) => {
    const { rules } = await ofPayload(`${field}: E!`, `enum E { ${values} }`);
    expect(rules).toEqual(failing.map((value) => `save.${field}.${value}`));
  });

  test('a value that the write asks for is no refusal', async () => {
    const types = `enum E { REJECTED FORBIDDEN PENDING } type Payload { status: E! } type Mutation { rejectLoan: Payload }`;
    expect((await derive(types, 'mutation m { rejectLoan { status } }')).rules).toEqual([
      'rejectLoan.status.FORBIDDEN',
    ]);
  });
});

describe('a member', () => {
  const ofUnion = async (member: string, write = 'save') => {
    const types = `interface Problem { code: Int } ${member} union R = Thing | ${member.split(' ')[1]} type Mutation { ${write}: R! }`;
    return (await derive(types, `mutation m { ${write} { ... on Thing { id } } }`)).rules;
  };

  test.each([
    'type SaveError { errorCodes: [String!]! }',
    'type SaveFailureResponse { at: Int }',
    'type NameTaken { by: String, reason: String }',
    'type ThingNotFound { key: ID }',
    'type Busy implements Problem { code: Int }',
    'type Overdrawn { errorCode: Int!, balance: Int }',
  ])('%s is an error', async (member) => {
    expect(await ofUnion(member)).toEqual([`save.${member.split(' ')[1]}`]);
  });

  test.each([
    ['type NeedsSignature { hash: String }', 'save'],
    ['type Locked { message: String! }', 'save'],
    ['type SaveQueued { message: String! }', 'save'],
    ['type FailedPayment { id: ID!, message: String }', 'save'],
    ['type ReportProblemPayload { at: Int }', 'reportProblem'],
    ['type InviteDeclined { at: Int }', 'declineInvite'],
  ])('%s is not, for %s', async (member, write) => {
    expect(await ofUnion(member, write)).toEqual([]);
  });
});

describe('the way down', () => {
  test.each([
    ['a record', 'type Mutation { save: Thing }', 'save { errors success status }', []],
    [
      'a record with no id',
      'type Try { ok: Boolean } extend type Query { tries: [Try] } type Mutation { save: Try }',
      'save { ok }',
      [],
    ],
    [
      'a record named as a result',
      'type TestResult { id: ID!, ok: Boolean } extend type Query { t: TestResult } type Mutation { save: TestResult }',
      'save { ok }',
      [],
    ],
    [
      'a payload with an id',
      'type SaveResult { id: ID, ok: Boolean } type Mutation { save: SaveResult }',
      'save { id }',
      ['save.ok.false'],
    ],
    [
      'an envelope that queries share',
      'type Response { ok: Boolean } extend type Query { r: Response } type Mutation { save: Response }',
      'save { ok }',
      ['save.ok.false'],
    ],
    ['errors in place of a result', 'type Mutation { save: [UserError!] }', 'save { code }', ['save']],
    [
      'a status in place of a result',
      'enum SaveStatus { OK FAILED } type Mutation { save: SaveStatus }',
      'save',
      ['save.FAILED'],
    ],
    ['a status that is given back', 'type Mutation { mark(to: JobStatus): JobStatus }', 'mark(to: FAILED)', []],
    [
      'a status that is given back in a payload',
      'input In { to: JobStatus } type MarkPayload { status: JobStatus } type Mutation { mark(input: In): MarkPayload }',
      'mark(input: { to: FAILED }) { status }',
      [],
    ],
    [
      'a code in place of a result',
      'enum RedeemErrorCode { FAILURE REDEEMED } type RedeemResult { code: RedeemErrorCode!, message: String! } type Mutation { redeem: RedeemResult }',
      'redeem { message }',
      ['redeem'],
    ],
    [
      'a code of an enum of errors',
      'enum SaveErrorCode { BUSY GONE } type SavePayload { n: Int, code: SaveErrorCode } type Mutation { save: SavePayload }',
      'save { n }',
      ['save.code'],
    ],
    [
      'a row with no id, named as a result',
      'type test_results { run_id: Int, error: String } extend type Query { all: [test_results!]! } type Mutation { insert: test_results }',
      'insert { error }',
      [],
    ],
    [
      'data that is named like an error',
      'type DayException { day: Int } extend type Query { e: DayException } type SavePayload { days: [DayException!] } type Mutation { save: SavePayload }',
      'save { days { day } }',
      [],
    ],
    [
      'a wrapper that is left out',
      'type Row { errors: [UserError!] } type BulkPayload { count: Int, rows: [Row!]! } type Mutation { save: BulkPayload }',
      'save { count }',
      ['save.rows.errors'],
    ],
    [
      'a union in a payload',
      'union R = Thing | UserError type SavePayload { result: R, n: Int } type Mutation { save: SavePayload }',
      'save { n }',
      ['save.result.UserError'],
    ],
    [
      'a payload in a union',
      'type Reply { success: Boolean } union R = Reply | Thing type Mutation { save: R }',
      'save { ... on Thing { success } }',
      ['save.Reply.success.false'],
    ],
    [
      'a namespace',
      'type P { ok: Boolean, n: Int } type Ops { add(n: Int): P } type Mutation { things: Ops }',
      'things { one: add { n } }',
      ['things.one.ok.false'],
    ],
  ])('%s', async (_, types, selection, rules) => {
    expect((await derive(types, `mutation m { ${selection} }`)).rules).toEqual(rules);
  });

  test('never adds a write of a namespace, even one that does not look like it', async () => {
    const types = `type P { ok: Boolean } type Auth { login: P, logout: P, clearErrors: [UserError] } type Mutation { auth: Auth }`;
    expect(await derive(types, 'mutation m { auth { login { ok } } }')).toEqual({
      rules: ['auth.login.ok.false'],
      sent: 'mutation m { auth { login { ok } } }',
    });
  });

  test.each([
    ['Account', 'activate: [UserError!], deactivate: [UserError!]', 'activate { message }', 'account.activate'],
    ['Account', 'activate: [UserError!], toggleStatus: JobStatus', 'activate { message }', 'account.activate'],
    ['AccountMutations', 'ok: Boolean, open: DonePayload, close: DonePayload', 'open { ok }', 'account.open.ok.false'],
    [
      'AccountMutations',
      'ok: Boolean, activate: [UserError!], suspend: [UserError!]',
      'activate { message }',
      'account.activate',
    ],
  ])('adds no write of %s { %s }', async (name, fields, selection, rule) => {
    const types = `type DonePayload { ok: Boolean } type ${name} { ${fields} } type Mutation { account: ${name} }`;
    const sent = `mutation m { account { ${selection} } }`;
    expect(await derive(types, sent)).toEqual({ rules: [rule], sent });
  });
});

test('a flag does not make a type safe to select more of', async () => {
  const types = `type Done { errors: [UserError!] } type Mutation { account: Editor }
    type Editor { ok: Boolean, suspend: [UserError!], close: Done, rename(to: String): Thing }`;
  expect((await derive(types, 'mutation m { account { rename { id } } }')).sent).not.toMatch(/suspend|close/);
});

describe('the document', () => {
  const types = `type SavePayload { thing: Thing, errors: [UserError!]! } type Mutation { save: SavePayload }`;
  const ADDED = '_mcp_errors: errors { message code }';

  test.each([
    ['mutation m { save { bad: errors { message } } }', ''],
    ['mutation m { save { ...P } } fragment P on SavePayload { errors { message } }', ''],
    ['mutation m { save { errors { code } } }', 'mutation m { save { errors { code _mcp_message: message } } }'],
    ['mutation m { save { thing { id } } }', `mutation m { save { thing { id } ${ADDED} } }`],
    [
      'mutation m($a: Boolean!) { save { errors @skip(if: $a) { code } } }',
      `mutation m($a: Boolean!) { save { errors @skip(if: $a) { code } ${ADDED} } }`,
    ],
    [
      'mutation m($a: Boolean!) { ...W @skip(if: $a) } fragment W on Mutation { save { __typename } }',
      `mutation m($a: Boolean!) { ... on Mutation @skip(if: $a) { save { __typename ${ADDED} } } }`,
    ],
  ])('of %s', async (written, sent) => {
    expect((await derive(types, written)).sent).toBe(sent || written);
  });

  test('keeps apart messages of different types', async () => {
    const union = `type AError { message: String } type BError { message: String! } union R = Thing | AError | BError`;
    const { sent } = await derive(`${union} type Mutation { save: R }`, 'mutation m { save { ... on Thing { id } } }');
    expect(sent).toContain('... on AError { _mcp_message: message } ... on BError { _mcp__message: message }');
  });

  test.each(['persisted-documents', 'apollo-manifest', 'dataspace-permissions'])(
    'is the one that %s lists',
    async (emit) => {
      const input = { schema: COMMON + types, operations: 'mutation m { save { thing { id } } }' };
      const { outputs } = await runInProject({ ...input, config: { emit } }, 'list.json');
      expect(outputs['list.json']).toContain(JSON.stringify(String((await generate(input)).tool('M').document)));
    },
  );

  test.each([{ errorsAt: [] }, { tools: { m: { errorsAt: [] } } }])('is as written with %j', async (config) => {
    const sent = 'mutation m { save { thing { id } } }';
    expect(await derive(types, sent, config)).toEqual({ rules: [], sent });
  });

  test("may not use the engine's aliases", async () => {
    const [error] = await generateErrors({
      schema: COMMON + types,
      operations: 'mutation m { save { _mcp_x: thing { id } } }',
    });
    expect(error?.text).toContain('_mcp_');
  });

  test('with ways that double at each level is refused', async () => {
    const levels = Array.from(
      { length: 40 },
      (_, n) => `fragment F${n} on Mutation { a: more { ...F${n + 1} } b: more { ...F${n + 1} } }`,
    );
    const operations = `mutation m { ...F0 } ${levels.join(' ')} fragment F40 on Mutation { save { __typename } }`;
    const [error] = await generateErrors({
      schema: `${COMMON + types} extend type Mutation { more: Mutation }`,
      operations,
    });
    expect(error?.text).toContain('limit of 20000');
  });
});

describe('errorsAt', () => {
  const types = `
    enum Step { DONE HELD } type Held { until: Int } union R = Thing | Held
    type PayPayload { ok: Boolean, notes: [String!], charged: Boolean, step: Step, word: String, result: R, n: Int! }
    type Mutation { pay: PayPayload }`;
  const operation = 'mutation m { pay { n notes charged step word result { __typename } } }';

  test.each([
    ['*.notes', 'pay.notes'],
    ['pay.charged', 'pay.charged.false'],
    ['pay.charged.true', 'pay.charged.true'],
    ['pay.step.HELD', 'pay.step.HELD'],
    ['pay.word.declined', 'pay.word.declined'],
    ['pay.result.Held', 'pay.result.Held'],
  ])('%s adds to the rules, selected or not', async (errorsAt, rule) => {
    for (const written of [operation, 'mutation m { pay { n } }']) {
      expect((await derive(types, written, { errorsAt })).rules).toEqual(['pay.ok.false', rule].sort());
    }
  });

  test("a tool's own replaces the one for all, and stands alone where that is empty", async () => {
    const tools = { m: { errorsAt: 'pay.notes' } };
    expect((await derive(types, operation, { errorsAt: [], tools })).rules).toEqual(['pay.notes']);
    const both = `${operation} query q { thing { errors } }`;
    expect((await derive(types, both, { errorsAt: '*.errors', tools })).rules).toEqual(['pay.notes', 'pay.ok.false']);
  });

  test("counts in a query's record only where that selects it", async () => {
    const errorsAt = '*.errors';
    expect((await derive('', 'query q { thing { errors } }', { errorsAt })).rules).toEqual(['thing.errors']);
    expect((await derive('', 'query a { thing { id } } query b { thing { errors } }', { errorsAt })).rules).toEqual([]);
  });

  test.each([
    [{ tools: { m: { errorsAt: 'pay.nots' } } }, 'config.tools.m.errorsAt', 'did you mean `notes`'],
    [{ tools: { m: { errorsAt: ['pay.step.LOST'] } } }, 'config.tools.m.errorsAt.0', 'a value'],
    [{ errorsAt: '*.problems' }, 'config.errorsAt', '*.problems'],
  ])('%j is an error', async (config, place, words) => {
    const errors = await generateErrors({ schema: COMMON + types, operations: operation, config });
    expect(errors.map(({ text }) => text)).toEqual([expect.stringContaining(words)]);
    expect(errors[0]?.text).toContain(place);
  });
});

describe('appliedWhen', () => {
  const types = 'type SavePayload { thing: Thing, n: Int } type Mutation { save: SavePayload }';

  test("may name a field that the variables can leave out, even of a union's record", async () => {
    const { sent } = await derive(
      'union Saved = Thing | UserError type Mutation { save: Saved }',
      'mutation m($full: Boolean!) { save { ... on Thing { id name @include(if: $full) } } }',
      { appliedWhen: 'save.Thing.name' },
    );
    expect(sent).toMatch(/name @include\(if: \$full\) \w+: name /);
  });

  test.each([
    [{ tools: { m: { appliedWhen: 'save.thinng' } } }, 'config.tools.m.appliedWhen', 'did you mean `thing`'],
    [{ tools: { m: { appliedWhen: 'save.thing.name' } } }, 'config.tools.m.appliedWhen', 'has nothing at'],
    [{ tools: { q: { appliedWhen: 'thing' } } }, 'config.tools.q.appliedWhen', 'only for mutations'],
    [{ appliedWhen: '*.rows' }, 'config.appliedWhen', 'no operation has anything at `*.rows`'],
  ])('%j is an error', async (config, place, words) => {
    const operations = 'mutation m { save { thing { id } } } query q { thing { id } }';
    const errors = await generateErrors({ schema: COMMON + types, operations, config });
    expect(errors.map(({ text }) => text)).toEqual([expect.stringContaining(words)]);
    expect(errors[0]?.text).toContain(place);
  });
});
