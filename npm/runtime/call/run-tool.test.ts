import { expect, test } from 'vitest';
import * as z from 'zod/v4';
import { parseOptions } from '../../support/index.js';
import { toToolResult } from '../result/index.js';
import type { Variables } from '../shape/index.js';
import type { AuditRecord } from '../telemetry/index.js';
import { type Api, createApi } from './api.js';
import { runtimeOptions } from './options.js';
import { runTool } from './run-tool.js';
import { createTool } from './tool.js';
import { localTool } from './zod-tool.js';

const access = { type: 'mutation', toolName: 'Write', scopes: ['write'] } as const;
const ASKING: Partial<Api> = { mayConfirm: () => true, confirms: async () => true };
const writer = { caller: { scopes: ['write'] } };

/** A mutation that notes each step that reaches it. */
function setUp(rules: Partial<Api> = {}) {
  const steps: string[] = [];
  const records: AuditRecord[] = [];
  const options = { endpoint: 'http://127.0.0.1/unused', mutations: 'allow', audit: records.push.bind(records) };
  const api = { ...createApi(parseOptions('test', runtimeOptions(), options)), ...rules };
  const tool = createTool({
    name: 'Write',
    access,
    about: () => ({}),
    inputJsonSchema: () => expect.unreachable('a call builds no JSON Schema'),
    readArguments(variables) {
      steps.push('read');
      return { variables, problems: variables.isBad ? [{ path: ['isBad'], message: 'no' }] : [] };
    },
    prepare: (args) => ({
      args,
      access: { ...access, ...(args.sends as object) },
      async run() {
        steps.push('run');
        return { kind: 'done', data: { text: 'x'.repeat(5000) }, verdict: 'applied' };
      },
    }),
  });
  const answering = (question?: object) => ({
    hasAnswered: false,
    async confirm() {
      steps.push('confirm');
      return question;
    },
  });
  return { api, tool, steps, answering, outcomes: () => records.map(({ outcome }) => outcome) };
}

test('reads the arguments once, then confirms, then runs', async () => {
  const { api, tool, steps, answering, outcomes } = setUp(ASKING);
  await runTool(api, tool, {}, writer, answering());
  expect([steps, outcomes()]).toEqual([['read', 'confirm', 'run'], ['ok']]);
});

test.each<[string, Partial<Api>, Variables, object, string[]]>([
  ['denied', { allowsMutation: () => false }, {}, writer, []],
  ['scope', {}, {}, {}, []],
  ['denied', { allowsMutation: (name) => name === 'Write' }, { sends: { toolName: 'Erase' } }, writer, ['read']],
  ['scope', {}, { sends: { scopes: ['admin'] } }, writer, ['read']],
  ['arguments', {}, { isBad: true }, writer, ['read']],
])('a call that fails as %s goes no further, and is recorded', async (kind, rules, args, context, reached) => {
  const { api, tool, steps, answering, outcomes } = setUp({ ...ASKING, ...rules });
  expect(await runTool(api, tool, args, context, answering())).toMatchObject({ error: { kind }, verdict: 'not-run' });
  expect([steps, outcomes()]).toEqual([reached, [kind]]);
});

test('a question is the answer, and leaves no record', async () => {
  const { api, tool, steps, answering, outcomes } = setUp(ASKING);
  const form = { words: 'May it?' };
  expect(await runTool(api, tool, {}, writer, answering(form))).toEqual({ kind: 'question', form });
  expect([steps, outcomes()]).toEqual([['read', 'confirm'], []]);
});

test('a door that cannot ask is refused a call that needs confirmation', async () => {
  const { api, tool, steps } = setUp(ASKING);
  expect(await runTool(api, tool, {}, writer)).toMatchObject({ kind: 'failed', error: { kind: 'denied' } });
  expect(steps).toEqual(['read']);
});

test('the same tool gives its whole data to a door with no limit', async () => {
  const { api, tool } = setUp({ maxResultBytes: 1000 });
  const textOf = async (given: Api) => toToolResult(await runTool(given, tool, {}, writer)).structuredContent?.text;
  expect(await textOf(api)).toHaveLength(501);
  expect(await textOf({ ...api, maxResultBytes: Number.POSITIVE_INFINITY })).toHaveLength(5000);
});

test('a tool with a Zod schema takes text that has one reading', async () => {
  const { api } = setUp();
  const input = () => ({
    limit: z.int().min(1).optional(),
    text: z.string().optional(),
    either: z.union([z.number(), z.string()]).optional(),
    rows: z.array(z.strictObject({ open: z.boolean(), size: z.number().nullable() })).optional(),
  });
  const echo = localTool({ name: 'Echo', title: 'Echo', description: 'Echoes', input }, (args) => args);
  const args = Object.freeze({ limit: '5', text: '5', either: '5', rows: '[{"open":"true","size":"1.50"}]' });
  const { structuredContent } = toToolResult(await runTool(api, echo, args, {}));
  expect(structuredContent).toEqual({ limit: 5, text: '5', either: '5', rows: [{ open: true, size: 1.5 }] });
  const refused = [
    { limit: '0' },
    { limit: '1.5' },
    { rows: '{"open":true,"size":1}' },
    { rows: [{ open: true, size: '9007199254740993' }] },
    { rows: `${'['.repeat(2000)}${']'.repeat(2000)}` },
  ];
  for (const bad of refused) expect(await runTool(api, echo, bad, {})).toMatchObject({ error: { kind: 'arguments' } });
});

test("ignored keys are dropped, but for one that is the tool's own", async () => {
  const { api } = setUp({ ignoreArguments: ['toolCallId', 'id'] });
  const spec = { name: 'Echo', title: 'Echo', description: 'Echoes', input: () => ({ id: z.string() }) };
  const echo = localTool(spec, (args) => args);
  const result = await runTool(api, echo, { id: 'a', toolCallId: 'b' }, {});
  expect(toToolResult(result).structuredContent).toEqual({ id: 'a' });
  expect(await runTool(api, echo, { id: 'a', other: 'b' }, {})).toMatchObject({
    text: expect.stringContaining('"other"'),
  });
});

test('a built-in tool takes null as text for an argument that takes no such text', async () => {
  const input = () => ({ offset: z.int().optional(), kind: z.enum(['read']).optional(), query: z.string() });
  const echo = localTool({ name: 'Echo', title: 'Echo', description: 'Echoes', input }, (args) => args);
  const result = await runTool(setUp().api, echo, { offset: 'null', kind: 'null', query: 'null' }, {});
  expect(toToolResult(result).structuredContent).toEqual({ query: 'null' });
});
