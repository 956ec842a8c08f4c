// The environment's proxy. Only a request that needs it loads undici.
import type { Dispatcher } from 'undici';
import { asAbortSignal, memoized, type Signal } from '../../support/index.js';
import { isExempt } from './no-proxy.js';
import { importUnbundled } from './unbundled.js';

type SendByProxy = (
  request: { method: string; headers: Record<string, string>; body: string | undefined },
  signal: Signal,
) => Promise<Dispatcher.ResponseData>;

/** Plain text that is meant for this machine must not leave it. */
const LOOPBACK = 'localhost 127.0.0.0/8 ::1';

const agents = new Map<string, Promise<Dispatcher>>();

/** Gives nothing for a URL that is called directly. */
export const proxyFor = /* @__PURE__ */ memoized((url: URL): SendByProxy | undefined => {
  const isSecure = url.protocol === 'https:';
  const name = isSecure ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const proxy = variable(name);
  if (!proxy || isExempt(url, `${variable('NO_PROXY')} ${isSecure ? '' : LOOPBACK}`)) return undefined;
  // The call's own deadline covers both timeouts.
  const target = { origin: url.origin, path: url.pathname + url.search, headersTimeout: 0, bodyTimeout: 0 };

  return async (request, signal) => {
    const agent = agents.get(proxy) ?? createAgent(name, proxy.includes('://') ? proxy : `http://${proxy}`);
    agents.set(proxy, agent);
    return (await agent).request({ ...target, ...request, signal: asAbortSignal(signal) }).catch((error) => {
      throw error?.code === 'UND_ERR_PRX_CONN' ? proxyFailure('CLOSED') : error;
    });
  };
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
  const requestTls: object = { ...process.getBuiltinModule('node:https').globalAgent.options, timeout: undefined };
  // Many proxies tunnel only to port 443, so plain HTTP is passed on as it is.
  return new ProxyAgent({ uri, requestTls, proxyTunnel: false });
}

/** The code is what a caller is shown. */
function proxyFailure(reason: string): Error {
  return Object.assign(new Error('The proxy cannot be used.'), { code: `ERR_PROXY_${reason}` });
}
