// Requests and the API's answers far past each limit are refused by one server of generated tools, in little memory.
import { once } from 'node:events';
import { request } from 'node:http';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { SERVER_AUDIENCE, signWithKeyOf, startProvider } from '../auth/support.js';
import { type Reply, replyJson, replyText, startApi } from '../runtime/scripted-api.js';
import { generate } from '../support/codegen.js';
import { each, endless, endlessAnswer, endlessGzip, listed, repeated } from './large-inputs.js';
import { memoryCap } from './memory-cap.js';

const input = {
  schema: `scalar Json
    scalar Words
    enum Kind { ${each(1000, (n) => `K${n}`)} }
    input Tree { a: Tree, b: Tree, x: Int!, y: Int!, z: Int! }
    type Row { a: Int!, b: Int!, c: Int! }
    type Query { get(json: Json, grid: [[Int!]], kinds: [Kind!], trees: [Tree!], words: Words): Json, rows: [Row!] }
    type Mutation { set: Json }`,
  operations: `mutation set { set }
    query rows { rows { a b c } }
    query get($json: Json, $grid: [[Int!]], $kinds: [Kind!], $trees: [Tree!], $words: Words) {
      get(json: $json, grid: $grid, kinds: $kinds, trees: $trees, words: $words)
    }`,
  config: { scalarSchemas: { Json: {}, Words: { type: 'array', items: { type: 'string' } } } },
};

const SERVER = `
import { serve } from 'graphql-codegen-mcp/server';
import { allMcpTools } from './tools.compiled.mjs';
const { url } = await serve({ tools: allMcpTools, ...JSON.parse(process.argv[2]) });
process.send(url);`;

const HEADERS = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };

const callOf = (name: string, args = '{}', meta = {}) =>
  `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"${name}","arguments":${args},"_meta":${JSON.stringify(meta)}}}`;

const tree = (levels: number): string => (levels === 0 ? '{}' : `{"a":${tree(levels - 1)},"b":${tree(levels - 1)}}`);

const REQUESTS: [body: string, answer: RegExp][] = [
  [callOf('Get', `{"json":${listed(500_000, '')}}`), /limit of 128 levels/],
  [callOf('Get', `{"words":${repeated(1_000_000, '1')}}`), /limit of 50000 values/],
  [callOf('Get', `{"trees":[${tree(18)}]}`), /limit of 50000 values/],
  // Just below that, all values are wrong. Only in a custom scalar is each of them looked at.
  [callOf('Get', `{"words":${repeated(49_000, '1')}}`), /words\.9: .*and 48990 more/],
  [callOf('Get', `{${each(49_000, (n) => `"k${n}":1,`)}"json":1}`), /"k59\\" and 48940 more/],
  [callOf('Get', `{"grid":[${repeated(49_000, '""')}]}`), /grid\.0\.9: expected integer, .*and \d\d more/],
  [
    callOf('Get', `{"grid":${repeated(500, repeated(90, '9e9'))}}`),
    /grid\.0\.9: expected an integer from .*and \d\d more/,
  ],
  [callOf('Get', `{"kinds":${repeated(49_000, '1')}}`), /one of the 1000 values of Kind.*"K19\\"\\n- and 90 more/],
  [callOf('Get', `{"trees":${repeated(49_000, '{}')}}`), /trees\.0\.x: required.*and \d\d more/],
  [callOf('Get', `{"trees":[${tree(14)}]}`), /\.a\.x: required.*and \d{2,3} more/],
  [callOf('n'.repeat(4_000_000)), /Tool n{128} not found/],
  [callOf('describe_tool', `{"name":"${'n'.repeat(4_000_000)}"}`), /No tool is named/],
  [callOf('search_tools', JSON.stringify({ query: `${each(200_000, (n) => `zzzz${n}`)} get` })), /Nothing matches/],
  [callOf('call_read_tool', `{"name":"Get","arguments":"{\\"json\\":${listed(500_000, '')}}"}`), /limit of 128/],
  [repeated(30_000, callOf('Get')), /Batch must not exceed 100 messages/],
];

const replyWith = (body: string) => replyText(200, body, 'application/json');
const rows = repeated(500_000, '"a row"');

const ANSWERS: [tool: string, reply: Reply, answer: RegExp][] = [
  ['Get', endlessAnswer, /over the limit of 10485760 bytes/],
  ['Rows', replyWith(`{"data":{"at":9007199254740993,"rows":${repeated(1_000_000, '{}')}}}`), /rows\.0\.a: required/],
  ['Set', endlessGzip, /over the limit of 10485760 bytes\. The change may have been applied/],
  ['Get', replyWith(`{"data":{"get":${rows}}}`), /over the limit of 100000, so it is not shown/],
  ['Set', replyWith(`{"data":{"set":${rows}}}`), /Set was applied.*cut short/],
  ['Get', replyWith(`{"errors":${repeated(100_000, '{"message":"No"}')}}`), /and 99990 more/],
  ['Get', replyJson({ errors: [{ message: 'x'.repeat(5_000_000) }] }), /- x{500}…/],
  ['Get', replyWith(`{"errors":[{"extensions":{"a":${listed(100_000, '')}}}]}`), /its body is nested too deeply/],
  ['Set', replyWith(`{"data":{"set":${listed(100_000, '')}}}`), /nested too deeply.*may have been applied/],
];

/** The answer comes while the body is still being sent. */
async function statusOfEndlessBody(url: string, headers: Record<string, string>): Promise<number> {
  const outgoing = request(url, { method: 'POST', headers: { ...HEADERS, ...headers } });
  endless().pipe(outgoing);
  const [response] = await once(outgoing, 'response');
  outgoing.on('error', () => {}).destroy();
  return response.statusCode;
}

test('a server refuses requests and answers past each limit, and goes on', async () => {
  let reply = replyJson({ data: { get: 1 } });
  const { endpoint, requests } = await startApi((response) => reply(response));
  const [{ project }, provider] = await Promise.all([generate(input), startProvider()]);
  const authorization = `Bearer ${await signWithKeyOf(provider, {})}`;

  project.write({ 'server.mjs': SERVER });
  const cap = memoryCap(400);
  // Nothing may time out because the machine is busy.
  const timeoutMs = 600_000;
  const auth = { issuer: provider.issuer, audience: SERVER_AUDIENCE, timeoutMs };
  const options = { endpoint, auth, timeoutMs, port: 0, mutations: 'allow', discovery: 'search' };
  const server = execa(process.execPath, [project.path('server.mjs'), JSON.stringify(options)], {
    env: cap.env,
    ipc: true,
  });
  onTestFinished(() => void server.kill());
  const url = String(await server.getOneMessage());

  async function expectAnswer(body: string, answer: RegExp): Promise<void> {
    const response = await fetch(url, { method: 'POST', headers: { ...HEADERS, authorization }, body });
    const said = await response.text();
    expect.soft(said.slice(0, 8000)).toMatch(answer);
    expect.soft(said.length, `the length of ${answer}`).toBeLessThan(8000);
  }

  expect(await statusOfEndlessBody(url, {})).toBe(401);
  expect(await statusOfEndlessBody(url, { authorization })).toBe(413);
  expect(await statusOfEndlessBody(url, { authorization, 'content-length': String(2 ** 40) })).toBe(413);
  for (const [body, answer] of REQUESTS) await expectAnswer(body, answer);
  expect(requests).toEqual([]);

  const traceparent = `00-${'1'.repeat(32)}-${'1'.repeat(16)}-01`;
  const long = `a=${'b'.repeat(1_000_000)}`;
  await expectAnswer(callOf('Get', '{}', { traceparent, tracestate: long, baggage: long }), /\{"get":1\}/);
  const { baggage, tracestate, ...others } = requests[0]?.headers ?? {};
  expect([others.traceparent, tracestate, baggage]).toEqual([traceparent, undefined, undefined]);

  for (const [tool, next, answer] of ANSWERS) {
    reply = next;
    await expectAnswer(callOf(tool), answer);
  }
  server.kill();
  await server;
  cap.expectKept();
});
