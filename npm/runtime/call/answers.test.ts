// What a model and the audit log get of answers that real APIs give.
import { expect, test } from 'vitest';
import { operationTool } from '../module/index.js';
import type { Operation } from '../operation/index.js';
import type { AuditRecord } from '../telemetry/index.js';
import { createRuntime } from './runtime.js';
import type { CallableTool } from './tool.js';
import { localTool } from './zod-tool.js';

const KEY = 'k9Zq72LmXw40pRtb';

function toolOf(type: Operation['type']): CallableTool {
  const operation: Operation = {
    type,
    name: 'note',
    toolName: 'Note',
    text: `${type} note($coupon: String) { note(coupon: $coupon) }`,
    variables: { kind: 'input', fields: { coupon: { shape: { kind: 'string' }, optional: true } } },
    result: { kind: 'scalar', json: {} },
    scopes: [],
    rules: {},
    bindings: [],
    pages: [],
  };
  return operationTool({ operation }, () => ({ title: 'Note' }));
}

async function call(body: unknown, status = 200, { tool = toolOf('query'), args = {} } = {}) {
  const records: AuditRecord[] = [];
  const { callTool } = createRuntime({
    endpoint: 'http://127.0.0.1/unused',
    headers: { 'x-api-key': KEY },
    retries: 0,
    mutations: 'allow',
    audit: (record) => records.push(record),
    fetch: () => new Response(typeof body === 'string' ? body : JSON.stringify(body), { status }),
  });
  const { content, structuredContent } = await callTool(tool, args, {});
  return { text: content[0]?.text, data: structuredContent, record: records[0] };
}

test('each run of escapes keeps its whole characters, and loses its halves', async () => {
  const parts = ['\\ud83d', '\\uDE80', '\\\\', 'ud83d', 'ude80'];
  const texts = [0, 1, 2, 3].reduce((starts) => starts.flatMap((start) => parts.map((part) => start + part)), ['']);
  const list = `["${texts.join('","')}"]`;
  const errors = await call(`{"errors":[{"message":"m","extensions":{"said":${JSON.stringify(['\ud83d'])}}}]}`);
  expect(errors.text).toContain('["\ufffd"]');
  expect((await call(`{"data":{"note":${list},"\\udc00":1}}`)).data).toEqual({
    note: JSON.parse(list).map((text: string) => text.toWellFormed()),
    '\ufffd': 1,
  });
});

test.each<[string, () => string | { cut: string }, string]>([
  ['data', () => ({ cut: '🚀'.slice(0, 1) }), '{"cut":"\ufffd"}'],
  ['text', () => '🚀'.slice(1), '\ufffd'],
  ['an error', () => expect.unreachable('🚀'.slice(1)), '\ufffd'],
])("half of a character in a handler's %s is replaced", async (_, answer, expected) => {
  const tool = localTool({ name: 'Cut', title: 'Cut', description: 'Cuts', input: () => ({}) }, answer);
  const { text, data } = await call('', 200, { tool });
  expect(text).toContain(expected);
  if (data) expect(data).toEqual({ cut: '\ufffd' });
});

test.each<[number, unknown, string]>([
  [402, { errors: 'Paused' }, '- Paused'],
  [200, { errors: 'Paused' }, '- Paused'],
  [200, { data: null, errors: [], Message: 'Paused' }, '- Paused'],
  [400, { errors: { version: ['is retired'], stack: 'hidden' } }, '- version: is retired\n'],
  [400, { error_message: 'Paused', error_code: 'BILL' }, '- Paused (BILL)'],
  [401, { error: 'invalid_token', error_description: 'Expired' }, '- invalid_token; Expired'],
  [403, { error: { code: 403, message: 'Paused', request: 'hidden' } }, '- Paused (403)'],
  [403, { title: 'Paused', detail: 'Pay first' }, '- Paused; Pay first'],
  [500, { fault: { faultstring: 'Paused' } }, '- Paused'],
  [400, [{ message: 'Paused', errorCode: 'BILL' }], '- Paused (BILL)'],
  [400, { errors: [{ detail: 'Paused' }] }, '- Paused'],
  [401, { message: `Send Bearer <token>, not ${KEY}` }, '- Send Bearer <token>, not [redacted]'],
  [500, { message: 'Broken\n    at run (/hidden/app.js:1:2)' }, '- Broken\n'],
  [502, { message: 'Upstream said <html><body>hidden</body></html>' }, '- Upstream said\n'],
  [403, { userMessage: 'Paused <img src="hidden.png">' }, '- Paused\n'],
  [400, { message: `${'x'.repeat(500)}hidden` }, 'x…'],
  [403, '<html>hidden</html>', 'an HTML page'],
])('HTTP %i with %j gives its reason', async (status, body, reason) => {
  const { text } = await call(body, status);
  expect(text).toContain(reason);
  expect(text).not.toContain('hidden');
});

test.each([
  [400, 'refused'],
  [500, 'unknown'],
])("a reason with HTTP %i leaves a write's verdict to the status", async (status, write) => {
  const { text, record } = await call({ message: 'Paused' }, status, { tool: toolOf('mutation') });
  expect(text).toContain('Paused');
  expect(record).toMatchObject({ outcome: 'http', write, status });
});

test("a failure's record has the status and the codes, less those that could be values", async () => {
  const codes = ['FORBIDDEN', 'FORBIDDEN', 'validation-failed', 'P2002', 404];
  const values = ['No user Ann', 'ann@example.com', 4111111111111111, 'SUMMER25', 'BAD_SUMMER25', KEY, { id: 1 }];
  const errors = [...codes, ...values].map((code) => ({ message: 'Ann may not', extensions: { code } }));
  const { record } = await call({ errors }, 422, { args: { coupon: 'summer25' } });
  expect(record).toMatchObject({ status: 422, errorCodes: ['FORBIDDEN', 'validation-failed', 'P2002', '404'] });
  expect((await call({ message: 'Paused', code: 'BILL' }, 402)).record?.errorCodes).toEqual(['BILL']);
  expect((await call({ data: { note: 1 } })).record).not.toHaveProperty('status');
});
