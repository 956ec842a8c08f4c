// biome-ignore-all lint/suspicious/noTemplateCurlyInString: it is the file's own syntax
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import { readServerFile } from './index.js';

const SECRET = 'hunter2';
const folder = mkdtempSync(join(tmpdir(), 'server-file-'));
const file = join(folder, 'mcp.yml');
writeFileSync(
  join(folder, 'tools.json'),
  '{"format":"graphql-codegen-mcp-manifest","version":4,"tools":[],"shapes":{}}',
);
writeFileSync(join(folder, '.env'), `${SECRET}=1`);
afterAll(() => rmSync(folder, { recursive: true }));

beforeEach(() => {
  const variables = { SECRET, DIGITS: '007', NO: 'False', BLANK: ' ', ODD: 'a: [#"$& ${SECRET}' };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
});

/** Its first option is on line 4. */
const server = (...lines: string[]): string =>
  ['manifest: tools.json', 'server:', '  endpoint: https://api.example', ...lines.map((line) => `  ${line}`)].join(
    '\n',
  );

function read(text: string) {
  writeFileSync(file, text);
  return readServerFile(file);
}

test('a variable is text, unless its option takes only a number or a Boolean', async () => {
  const { options } = await read(
    server(
      'port: ${UNSET:-3000}',
      'version: ${DIGITS}',
      'rateLimit: { calls: "${DIGITS}" }',
      'healthPath: ${NO}',
      'headers: { a: "${DIGITS}", b: "${NO}", c: "${ODD}", d: "$${SECRET} $$ $x", e: "<${BLANK:-}>" }',
    ),
  );
  expect(options).toMatchObject({
    port: 3000,
    version: '007',
    rateLimit: { calls: 7 },
    healthPath: false,
    headers: { a: '007', b: 'False', c: 'a: [#"$& ${SECRET}', d: '${SECRET} $$ $x', e: '<>' },
  });
});

test('a BOM, CRLF and a merged anchor change nothing', async () => {
  const groups =
    'server:\n  groups:\n    - &a { manifest: tools.json, endpoint: "https://a.example" }\n    - { <<: *a, prefix: b_ }\n';
  const { options } = await read(`\uFEFF${groups.replaceAll('\n', '\r\n')}`);
  const api = { endpoint: 'https://a.example', tools: [] };
  expect(options).toEqual({ groups: [api, { ...api, prefix: 'b_' }] });
});

test("a line break at a variable's end is no part of it", async () => {
  vi.stubEnv('ISSUER', 'https://id.example\r\n');
  const { options } = await read(server('port: 0', 'auth: { issuer: "${ISSUER}", audience: "${ISSUER}/mcp" }'));
  expect(options.auth).toEqual({ issuer: 'https://id.example', audience: 'https://id.example/mcp' });
});

const GROUP = 'server:\n  groups:\n    - endpoint: https://api.example\n      ';

test.for([
  [server('confirms: true'), '4:3: `confirms` is not an option. The nearest is `confirm`.'],
  [server('rateLimit:', '  call: 1'), '5:5: rateLimit: `call` is not an option. The nearest is `calls`.'],
  [server('port: ${SECRET}'), '4:3: `port` must be a whole number'],
  [server('port: "80"'), '4:3: `port` must be a whole number'],
  [server('port: ${UNSET}'), '4:3: The environment variable UNSET is not set.'],
  [server('port: ${toString}'), '4:3: The environment variable toString is not set.'],
  [server('confirm: ${BLANK}'), '4:3: The environment variable BLANK is empty.'],
  [server('confirm: ${BLANK:-}'), '4:3: `confirm` must be true, false'],
  [server('port: 0', 'auth:'), '5:3: `auth` must be an object.'],
  [server('name: ${NAME:hunter2}'), '4:3: A variable is written ${NAME} or'],
  [
    server('port: 0', 'auth: { apiKeys: [{ key: $SHOP_MCP_SUPPORT_AGENT_PRODUCTION_KEY, sub: a }] }'),
    '5:23: A variable is written ${NAME} or',
  ],
  [server('headers: { authorization: Bearer $(TOKEN) }'), '4:14: A variable is written ${NAME} or'],
  [`${server()}\n---\n`, '4:1: this is not valid YAML: The file must hold one document'],
  [server('name: ${A:-${SECRET}}'), '4:3: A variable is written ${NAME} or'],
  [server('port: 0', 'allowedHosts: ["${SECRET}/"]'), '5:3: `allowedHosts` has no host name as its entry 1.'],
  [server('audit: ./audit.js'), '4:3: `audit` takes code'],
  [server('tools: []'), '4:3: `tools` takes code'],
  [server('mutations: [Refund]'), '4:15: This entry of `mutations` is the name of no mutation.'],
  [server('schema: a.graphql'), '4:3: `schema` belongs at the top of the file'],
  [server('rateLimit: { calls:hunter2 }'), '4:16: rateLimit: `calls...` is not an option.'],
  [`${server()}\nport: 1`, '4:1: `port` belongs under `server`.'],
  [`${server()}\nconfg: {}`, '4:1: `confg` is not an option. The nearest is `config`.'],
  [`${server()}\ndocuments: a`, '4:1: `documents` has no effect with `manifest`.'],
  [server().replace('tools.json', '${SECRET}'), '1:1: `manifest` cannot hold a variable'],
  [server().replace('tools.json', '.env'), '1:1: `manifest` must be a JSON file'],
  [server().replace('manifest: tools.json', 'schema: a'), '1:1: `documents` must be a file or a pattern'],
  [
    `${GROUP}schema: a\n      documents: b\n      config: { projecton: true }`,
    '6:17: config: `projecton` is not an option. The nearest is `projection`.',
  ],
  [
    `${GROUP}manifest: tools.json\n      shema: a`,
    '5:7: groups[0]: `shema` is not an option. The nearest is `schema`.',
  ],
  [`${GROUP}manifest: tools.json\nconfig: {}`, '5:1: `config` has no effect with `groups`.'],
  ['manifest: tools.json', "1:1: `server` must be the server's options"],
  [server('headers: { a: ${SECRET} }'), '4:17: this is not valid YAML: Inside { } or [ ], a variable needs quotes'],
  [server('name: *hunter2'), '4:9: this is not valid YAML: A value that starts with *'],
  [server('name: !hunter2'), '4:9: this is not valid YAML: A value that starts with !'],
  [server('name: |hunter2'), '4:10: this is not valid YAML'],
  [server('name: &a [*a]'), '4:13: this is not valid YAML: An alias cannot'],
])('%j is refused once, at %s', async ([text = '', message]) => {
  const error: Error = await read(text).then(
    () => expect.unreachable(),
    (thrown) => thrown,
  );
  expect(error.message.split('\n')).toEqual([expect.stringContaining(`${file}:${message}`)]);
  expect(error.message).not.toContain(SECRET);
});

test('every mistake is told at once, in the order of the file', async () => {
  const text = `${server('name: ${UNSET}', 'retries: -1')}\nconfg: 1`;
  await expect(read(text)).rejects.toThrow(/:4:3: .*UNSET.*\n.*:5:3: `retries`.*\n.*:6:1: `confg`/);
});
