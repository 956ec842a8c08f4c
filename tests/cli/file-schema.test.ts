// The JSON Schema of `mcp.yml`, held to the types that it comes from and to the parser.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: they are the file's own variables
import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parse, stringify } from 'yaml';
import { readServerFile } from '../../npm/cli/server-file/index.js';
import { serveOptionNames } from '../../npm/server/options.js';
import { generateFileSchema, SCHEMA_FILE } from '../../scripts/file-schema/generate.js';
import { createProject } from '../support/project.js';

const schema = JSON.parse(readFileSync(SCHEMA_FILE, 'utf8'));
const validate = new Ajv().compile(schema);

const project = createProject({
  'schema.graphql': 'type Query { order(id: ID): Int } type Mutation { refund: Int }',
  'operations.graphql': '# Gets\nquery order($id: ID) { order(id: $id) }\n# Refunds\nmutation refund { refund }',
});
// Reading a file sends nothing.
const endpoint = 'http://127.0.0.1:1/graphql';
const sources = { schema: 'schema.graphql', documents: 'operations.graphql' };
const withServer = (text: string) => ({ ...sources, server: { endpoint, port: 0, ...parse(text) } });
const withTop = (text: string) => ({ ...sources, server: { endpoint }, ...parse(text) });
const withGroup = (text: string) => ({ server: { groups: [{ ...sources, endpoint, ...parse(text) }] } });

/** What the parser says against a file. */
async function faultOf(file: object): Promise<string | undefined> {
  const variables = { NUMBER: '7', FLAG: 'true', MODE: 'search', KEY: 'k'.repeat(32) };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  project.write({ 'mcp.yml': stringify(file) });
  return readServerFile(project.path('mcp.yml')).then(
    () => undefined,
    ({ message }) => message,
  );
}

test('it is what the types give. `npm run file-schema` writes it', () => {
  expect(schema).toEqual(generateFileSchema());
});

test('it has each option that the parser takes from a file, with a description, and no other', async () => {
  const { properties } = schema.definitions.server;
  const taken: string[] = [];
  for (const name of new Set(serveOptionNames())) {
    const fault = await faultOf(withServer(`${name}: [[]]`));
    if (!/takes code|belongs at the top/.test(fault ?? '')) taken.push(name);
  }
  expect(Object.keys(properties).sort()).toEqual(taken.sort());
  expect(taken.filter((name) => !properties[name].description)).toEqual([]);
});

const ISSUER = 'issuer: https://id.example, audience: mcp';
const KEYS = 'apiKeys: [{ key: "${KEY}", sub: ci, scopes: [a], claims: { tenant: 7 } }]';

test.for([
  ...[
    '{ port: "${NUMBER}", scripts: "${FLAG}", discovery: "${MODE}", timeoutMs: "${UNSET:-5}" }',
    '{ headers: { authorization: "Bearer ${KEY}" }, mutations: [Refund], confirm: true, maxResultBytes: false }',
    '{ rateLimit: { calls: "${NUMBER}" }, store: "redis://127.0.0.1:1", confirmSecret: "${KEY}" }',
    '{ rateLimit: false, healthPath: false, allowedHosts: any, mutations: allow }',
    '{ toolSets: { support: [Ord*] }, title: Shop, icons: [{ src: "https://shop.example/a.png" }], readyPath: false }',
    'localCaller: { scopes: [a], claims: { sub: me } }',
    `auth: { ${KEYS} }`,
    `auth: { ${ISSUER}, algorithms: [ES256], ${KEYS} }`,
    `auth: { issuers: [{ ${ISSUER}, keysMaxAgeMs: "\${NUMBER}" }], scopeHierarchy: { a: [b] } }`,
    'upstreamAuth: { type: token-exchange, clientId: a, clientSecret: "${KEY}", maxCachedTokens: 5 }',
  ].map(withServer),
  ...[
    'documents: [operations.graphql, "!drafts/*"]',
    'config: { projection: true, inputSchemaBudget: false, failOn: [cut-input], sort: false }',
    'config: { tools: { refund: null, order: { scopes: [{ anyOf: [a, b] }], variables: { id: { from: { claim: sub } } } } } }',
  ].map(withTop),
  withGroup('{ prefix: shop_, retries: "${NUMBER}", config: { projection: true } }'),
])('both take %j', async (file) => {
  expect([await faultOf(file), validate(file) || validate.errors]).toEqual([undefined, true]);
});

test.for([
  sources,
  ...[
    'confirms: true',
    'port: high',
    'scripts: "true"',
    'discovery: find',
    'mutations: true',
    'forwardHeaders: "${KEY}"',
    'rateLimit: { window: 5 }',
    'store: { increment: 1 }',
    'audit: stderr',
    'tools: []',
    'schema: schema.graphql',
    'localCaller: { scope: a }',
    'toolSets: [Order]',
    'icons: [{ url: a }]',
    'auth: { issuer: https://id.example }',
    'auth: { verify: yes }',
    'auth: { apiKeys: [{ key: "${KEY}" }] }',
    `auth: { ${ISSUER}, algorithms: [HS256] }`,
    `auth: { issuers: [{ ${ISSUER}, requiredScopes: [a] }] }`,
    'upstreamAuth: { type: passthrough, clientId: a }',
  ].map(withServer),
  ...[
    'port: 3000',
    'documents: 7',
    'config: { projections: true }',
    'config: { emit: manifest }',
    'config: { projection: "${FLAG}" }',
    'config: { clientProfile: other }',
    'config: { tools: { order: { scope: a } } }',
  ].map(withTop),
  ...['port: 3000', 'config: { projection: "${FLAG}" }'].map(withGroup),
])('both refuse %j', async (file) => {
  expect([await faultOf(file), validate(file)]).toEqual([expect.any(String), false]);
});
