// A company's network: a proxy toward the outside, and a certificate authority of its own.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { type AddressInfo, connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { describe, expect, onTestFinished, test } from 'vitest';
import { NODE_24, NODE_26, withProgram } from '../../scripts/support/programs.js';
import { OLDEST_NODE } from '../../scripts/versions/matrix.js';
import { rawRequest } from '../server/clients.js';
import { notes } from '../server/notes.js';

const { path, write } = notes.project;
const [key, cert] = [path('key.pem'), path('cert.pem')];
const names = 'subjectAltName=DNS:api.example,DNS:id.example,DNS:localhost';
const selfSigned = `req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=tests -addext ${names}`.split(' ');
await execa('openssl', [...selfSigned, '-keyout', key, '-out', cert], { env: withProgram(NODE_24) });

/** It is valid only in the second in which it is made. */
const expired = path('expired.pem');
await execa('openssl', ['x509', '-in', cert, '-signkey', key, '-days', '0', '-out', expired], {
  env: withProgram(NODE_24),
});
const afterExpiry = sleep(1000);

const identity = { key: readFileSync(key, 'utf8'), cert: readFileSync(cert, 'utf8') };

const auth = { issuer: 'https://id.example', audience: 'https://mcp.example/mcp' };
const { privateKey, publicKey } = await generateKeyPair('ES256');
const token = await new SignJWT({ iss: auth.issuer, aud: auth.audience, sub: 'ann' })
  .setProtectedHeader({ alg: 'ES256' })
  .setExpirationTime('1h')
  .sign(privateKey);

write({
  'query.mjs': `
    import { introspect } from 'graphql-codegen-mcp/explore';
    import { createRuntime } from 'graphql-codegen-mcp/runtime';
    import { EchoDocument } from './tools.compiled.mjs';
    const [endpoint, httpClient] = [process.argv[2], process.env.CLIENT];
    const calls = [createRuntime({ endpoint, httpClient }).execute(EchoDocument), introspect(endpoint, { httpClient })];
    console.log(JSON.stringify(await Promise.all(calls.map((call) => call.catch(({ message }) => message)))));`,
  'guarded.mjs': `
    import { serve } from 'graphql-codegen-mcp/server';
    import { allMcpTools } from './tools.compiled.mjs';
    const auth = ${JSON.stringify(auth)};
    const { url, close } = await serve({ tools: allMcpTools, endpoint: process.argv[2], mutations: 'allow', port: 0, auth, drainTimeoutMs: 0 });
    const request = ${JSON.stringify(rawRequest('tools/call', { name: 'Add', arguments: { text: 'hi' } }, { authorization: `Bearer ${token}` }))};
    console.log(await (await fetch(url, request)).text());
    await close();`,
  'sign-in.mjs': `
    import { createHandler } from 'graphql-codegen-mcp/server';
    import { allMcpTools } from './tools.compiled.mjs';
    const upstreamAuth = { type: 'client-credentials', issuer: 'https://id.example', clientId: 'a', clientSecret: 'b' };
    const handler = createHandler({ tools: allMcpTools, endpoint: process.argv[2], mutations: 'allow', upstreamAuth, httpClient: 'pool' });
    const request = ${JSON.stringify(rawRequest('tools/call', { name: 'Add', arguments: { text: 'hi' } }))};
    console.log(await (await handler(new Request('http://localhost/mcp', request))).text());`,
  'call.mjs': `
    import https from 'node:https';
    import { createRuntime } from 'graphql-codegen-mcp/runtime';
    import { AddDocument } from './tools.compiled.mjs';
    if (process.env.CLIENT_CERT) Object.assign(https.globalAgent.options, JSON.parse(process.env.CLIENT_CERT));
    const { execute } = createRuntime({ endpoint: process.argv[2], mutations: 'allow', httpClient: 'pool' });
    const failure = ({ message, effect }) => ({ message, effect });
    console.log(JSON.stringify(await execute(AddDocument, { text: 'hi' }).catch(failure)));`,
});

/** Serves as the API's answer, the provider's metadata, its keys and its token. */
const ANY_ANSWER = JSON.stringify({
  data: { add: 'hi' },
  issuer: 'https://id.example',
  token_endpoint: 'https://id.example/token',
  jwks_uri: 'https://id.example/keys',
  keys: [await exportJWK(publicKey)],
  access_token: 'token',
  token_type: 'Bearer',
});

const answer: RequestListener = (_request, response) =>
  void response.setHeader('content-type', 'application/json').end(ANY_ANSWER);

async function portOf(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

/** The proxy wants a password, and leads every name to the one API. */
async function startNetwork(tls = {}) {
  const api = createTlsServer({ ...identity, ...tls }, answer);
  const heard = { connections: 0, agents: new Set<unknown>() };
  api
    .on('connection', () => heard.connections++)
    .on('request', ({ headers }) => heard.agents.add(headers['user-agent']));
  const apiPort = await portOf(api);
  const seen: string[] = [];
  const proxy = createServer((request, response) => {
    seen.push(`${request.method} ${request.url}`);
    answer(request, response);
  }).on('connect', ({ url, headers }, socket) => {
    seen.push(`CONNECT ${url}`);
    socket.on('error', () => {});
    if (headers['proxy-authorization'] !== `Basic ${btoa('ann:s@cret')}`) return socket.end('HTTP/1.1 407 No\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    return socket.pipe(connect(apiPort, '127.0.0.1').on('error', () => {})).pipe(socket);
  });
  return { apiPort, heard, seen, proxy: `http://ann:s%40cret@127.0.0.1:${await portOf(proxy)}` };
}

async function callWith(PATH: string | undefined, endpoint: string, variables: object, script = 'call.mjs') {
  const env = { PATH, NODE_EXTRA_CA_CERTS: cert, ...variables };
  return JSON.parse((await execa('node', [path(script), endpoint], { env, extendEnv: false })).stdout);
}

describe('a certificate that is refused', () => {
  const untrusted = { NODE_EXTRA_CA_CERTS: undefined };

  test.each([
    ['fetch', 'localhost', cert, untrusted, /not trusted: set NODE_EXTRA_CA_CERTS/],
    ['pool', 'localhost', cert, untrusted, /not trusted: set NODE_EXTRA_CA_CERTS/],
    ['pool', 'api.example', cert, untrusted, /not trusted: set NODE_EXTRA_CA_CERTS/],
    ['pool', 'other.example', cert, {}, /is for another name/],
    ['fetch', 'localhost', expired, { NODE_EXTRA_CA_CERTS: expired }, /has expired/],
  ])('is tried once by a query and once by introspection: %s to %s (%#)', async (CLIENT, host, file, trust, told) => {
    const { proxy, apiPort, heard } = await startNetwork({ cert: readFileSync(file) });
    if (file === expired) await afterExpiry;
    const variables = { CLIENT, HTTPS_PROXY: proxy, NO_PROXY: 'localhost', ...trust };
    const messages = await callWith(process.env.PATH, `https://${host}:${apiPort}`, variables, 'query.mjs');
    expect(messages).toEqual([expect.stringMatching(told), expect.stringMatching(told)]);
    expect(messages.join()).not.toContain('again later');
    expect(heard.connections).toBe(2);
  });

  test("is named when it is the identity provider's", async () => {
    const variables = { HTTPS_PROXY: (await startNetwork()).proxy, ...untrusted };
    const { result } = await callWith(process.env.PATH, 'https://api.example', variables, 'sign-in.mjs');
    expect(result.content[0].text).toContain('NODE_EXTRA_CA_CERTS');
  });
});

describe.each([OLDEST_NODE, undefined, NODE_26].map((program) => [program?.title ?? 'this Node', program] as const))(
  'on %s',
  (_, program) => {
    const { PATH } = program ? withProgram(program) : process.env;
    const call = callWith.bind(undefined, PATH);

    test('HTTPS_PROXY is tunnelled through, and HTTP_PROXY is asked', async () => {
      const { proxy, seen } = await startNetwork();
      expect(await call('https://api.example/graphql', { HTTPS_PROXY: proxy })).toEqual({ add: 'hi' });
      expect(await call('http://api.example/graphql', { http_proxy: proxy.slice(7) })).toEqual({ add: 'hi' });
      expect(seen).toEqual(['CONNECT api.example:443', 'POST http://api.example/graphql']);
    });

    test('the identity provider is reached through the proxy too, under the name of this package', async () => {
      const { proxy, seen, heard } = await startNetwork();
      const { result } = await call('https://api.example', { HTTPS_PROXY: proxy }, 'sign-in.mjs');
      expect(result.structuredContent).toEqual({ add: 'hi' });
      expect([...heard.agents]).toEqual(['graphql-codegen-mcp']);
      expect([...new Set(seen)]).toEqual(['CONNECT id.example:443', 'CONNECT api.example:443']);
    });

    test('with `auth`, a good token is accepted, by keys that come through the proxy', async () => {
      const { proxy, seen } = await startNetwork();
      expect(await call('https://api.example', { HTTPS_PROXY: proxy }, 'guarded.mjs')).toMatchObject({
        result: { structuredContent: { add: 'hi' } },
      });
      expect([...new Set(seen)]).toEqual(['CONNECT id.example:443', 'CONNECT api.example:443']);
    });

    test('NO_PROXY goes directly, and only NODE_EXTRA_CA_CERTS makes the certificate good', async () => {
      const { proxy, seen, apiPort } = await startNetwork();
      const direct = (more = {}) =>
        call(`https://localhost:${apiPort}`, { HTTPS_PROXY: proxy, NO_PROXY: 'localhost', ...more });
      expect(await direct()).toEqual({ add: 'hi' });
      expect(await direct({ NODE_EXTRA_CA_CERTS: undefined })).toMatchObject({
        message: expect.stringContaining('NODE_EXTRA_CA_CERTS'),
        effect: 'none',
      });
      expect(seen).toEqual([]);
    });

    test("a proxy's refusal is named, and the write is known not to have been sent", async () => {
      const { proxy } = await startNetwork();
      expect(await call('https://api.example', { HTTPS_PROXY: proxy.replace('ann', 'bob') })).toEqual({
        message: expect.stringMatching(/^(?!.*cret).*ERR_PROXY_HTTP_407/s),
        effect: 'none',
      });
    });

    test('a proxy that closes on CONNECT is asked once, and the write is known not to have been sent', async () => {
      let tunnels = 0;
      const proxy = createServer().on('connect', (_request, socket) => {
        tunnels++;
        socket.on('error', () => {}).end();
      });
      const HTTPS_PROXY = `http://127.0.0.1:${await portOf(proxy)}`;
      expect([await call('https://api.example', { HTTPS_PROXY }), tunnels]).toMatchObject([{ effect: 'none' }, 1]);
    });

    test("the client certificate of Node's agent is shown, directly and through the proxy", async () => {
      const { proxy, apiPort } = await startNetwork({ requestCert: true, ca: identity.cert });
      const CLIENT_CERT = JSON.stringify(identity);
      expect(await call('https://api.example', { HTTPS_PROXY: proxy, CLIENT_CERT })).toEqual({ add: 'hi' });
      expect(await call(`https://localhost:${apiPort}`, { CLIENT_CERT })).toEqual({ add: 'hi' });
      expect(await call('https://api.example', { HTTPS_PROXY: proxy })).toHaveProperty('effect');
    });

    test('plain HTTP to this machine never goes to the proxy', async () => {
      const { proxy, seen } = await startNetwork();
      const endpoint = `http://127.0.0.1:${await portOf(createServer(answer))}`;
      expect(await call(endpoint, { HTTP_PROXY: proxy })).toEqual({ add: 'hi' });
      expect(seen).toEqual([]);
    });
  },
);
