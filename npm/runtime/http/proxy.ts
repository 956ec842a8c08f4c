// The environment's proxy, which Node's `fetch` ignores.
import type { Dispatcher } from 'undici';
import { memoized } from '../../support/index.js';
import { globalPool } from './global-pool.js';
import { isExempt } from './no-proxy.js';
import { importUnbundled } from './unbundled.js';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** undici's pools that decide where a request goes. A test's mock must not be passed over for the real API. */
const USERS_OWN_ROUTE = /Mock|Snapshot|Proxy/;

const agents = new Map<string, Promise<Dispatcher>>();

/** Gives nothing for a URL that is called directly, and where the platform or the user sees to proxies. */
export function proxyFor(url: URL): Promise<Dispatcher> | undefined {
  const proxy = proxyInEnvironment(url);
  // This also has Node make its own pool. Otherwise the import of undici would put another in its place.
  if (!proxy || USERS_OWN_ROUTE.test(globalPool()?.constructor.name ?? '')) return undefined;

  const { name, uri } = proxy;
  const agent = agents.get(uri) ?? createAgent(name, uri);
  agents.set(uri, agent);
  return agent;
}

const proxyInEnvironment = /* @__PURE__ */ memoized((url: URL): { name: string; uri: string } | undefined => {
  const name = url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const proxy = globalThis.process?.versions?.undici && variable(name);
  // Plain text that is meant for this machine must not leave it.
  const staysHere = url.protocol === 'http:' && LOOPBACK.test(url.hostname);
  if (!proxy || staysHere || isExempt(url, variable('NO_PROXY'))) return undefined;
  return { name, uri: proxy.includes('://') ? proxy : `http://${proxy}` };
});

function variable(name: string): string {
  return (process.env[name.toLowerCase()] || process.env[name] || '').trim();
}

/** No error quotes the URL, which may hold a password. */
async function createAgent(name: string, uri: string): Promise<Dispatcher> {
  if (!URL.canParse(uri) || !/^https?:/i.test(uri)) throw proxyFailure(`${name}_IS_NO_HTTP_URL`);
  const { ProxyAgent } = await importUnbundled<typeof import('undici')>('undici').catch(() =>
    Promise.reject(proxyFailure('NEEDS_UNDICI_INSTALLED')),
  );
  // Many proxies tunnel only to port 443, so plain HTTP is passed on as it is.
  return new ProxyAgent({ uri, proxyTunnel: false });
}

/** The code is what a caller is shown. */
function proxyFailure(reason: string): Error {
  return Object.assign(new Error('The proxy cannot be used.'), { code: `ERR_PROXY_${reason}` });
}
