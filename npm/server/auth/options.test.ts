import { expect, test } from 'vitest';
import { createHandler, type HandlerOptions } from '../index.js';

// A handler sends nothing until it gets a request.
const auth = { issuer: 'https://id.example', audience: 'https://mcp.example/mcp' };
const other = { ...auth, issuer: 'https://other.example' };
const verify = () => undefined;
const client = { type: 'client-credentials', clientId: 'id', clientSecret: 'secret' };
const create = (options: object) =>
  createHandler({ tools: [], endpoint: 'https://api.example/graphql', ...options } as HandlerOptions);

test.each([
  { issuer: undefined },
  { issuer: 'http://id.example' },
  { issuer: 'http://127.0.0.1.example' },
  { issuer: 'https://user:password@id.example' },
  { jwksUri: 'http://id.example/jwks' },
  { audience: undefined },
  { audience: '' },
  { audience: [] },
  { algorithms: ['HS256'] },
  { algorithms: ['none'] },
  { algorithms: [] },
  { resource: '/mcp' },
  { requiredScopes: ['read write'] },
  { clockToleranceMs: Number.NaN },
  { audienceClaim: 'azp' },
  { scopePrefix: 'a b' },
  { roleClaims: 'roles' },
  { scopeHierarchy: { a: 'b' } },
  { timeoutMs: 0 },
  { timeoutMs: 2 ** 31 },
])('auth with %o stops start-up', (change) => {
  expect(() => create({ auth: { ...auth, ...change } })).toThrow(`auth.${Object.keys(change)[0]} must`);
});

test.each(['http://localhost:8080/realms/a', 'http://127.0.0.1', 'http://[::1]:1'])('%s may be an issuer', (issuer) => {
  expect(create({ auth: { ...auth, issuer } })).toBeTypeOf('function');
});

test.each([
  [{ upstreamAuth: { type: 'passthrough' } }, 'needs auth'],
  [{ upstreamAuth: { ...client, type: 'token-exchange', issuer: auth.issuer } }, 'needs auth'],
  [{ upstreamAuth: client }, 'upstreamAuth.issuer'],
  [{ auth, upstreamAuth: { ...client, timeoutMs: 2 ** 31 } }, 'upstreamAuth.timeoutMs'],
  [{ auth, upstreamAuth: client, headers: { 'x-key': undefined } }, 'no text for the header "x-key"'],
  [{ auth, upstreamAuth: {} }, 'upstreamAuth.type'],
  [{ auth, upstreamAuth: { ...client, clientSecret: undefined } }, 'upstreamAuth.clientSecret'],
  [{ auth, upstreamAuth: { ...client, tokenEndpoint: 'http://id.example/token' } }, 'upstreamAuth.tokenEndpoint'],
  [{ auth, upstreamAuth: { ...client, clientAuthentication: 'none' } }, 'upstreamAuth.clientAuthentication'],
  [{ auth, upstreamAuth: { ...client, type: 'on-behalf-of' } }, 'upstreamAuth.scopes'],
  [{ auth: { issuers: [] } }, 'auth.issuers must list one or more'],
  [{ auth: { issuers: [auth, auth] } }, 'no `issuer` twice'],
  [{ auth: { issuers: [{ verify }, { verify }] } }, 'at most one `verify`'],
  [{ auth: { issuers: [{ issuer: auth.issuer }] } }, 'auth.issuers[0].audience must'],
  [{ auth: { issuers: [{ ...auth, requiredScopes: ['a'] }] } }, 'Put it beside `issuers`'],
  [{ auth: { ...auth, issuers: [auth] } }, '`issuer` belongs in an entry'],
  [{ auth: { verify: undefined } }, 'auth.verify must be a function'],
  [{ auth: { verify, issuer: auth.issuer } }, 'auth.audience must'],
  [{ auth: { verify, jwksUri: auth.issuer } }, '`jwksUri` has no effect with `verify`'],
  [{ auth: { ...auth, scopePrefix: 'api://a/', requiredScopes: ['api://a/b'] } }, 'Name it without that'],
  [{ auth: { issuers: [auth, other] }, upstreamAuth: { ...client, type: 'token-exchange' } }, 'upstreamAuth.issuer'],
])('%j stops start-up', (options, message) => {
  expect(() => create(options)).toThrow(message);
});
