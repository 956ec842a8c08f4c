// The environment's proxy. Only a request that needs it loads undici.
import type { Dispatcher } from 'undici';
import { asAbortSignal, memoized, type Signal } from '../../support/index.js';
import { isExempt } from './no-proxy.js';
import type { HttpRequest, Incoming } from './types.js';
import { importUnbundled } from './unbundled.js';

/** Plain text that is meant for this machine must not leave it. */
const LOOPBACK = 'localhost 127.0.0.0/8 ::1';

const agents = new Map<string, Promise<Dispatcher>>();

/** Gives nothing for a URL that is called directly. */
export const proxyFor = /* @__PURE__ */ memoized((url: URL): Promise<Dispatcher> | undefined => {
  const isSecure = url.protocol === 'https:';
  const name = isSecure ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const proxy = variable(name);
  if (!proxy || isExempt(url, `${variable('NO_PROXY')} ${isSecure ? '' : LOOPBACK}`)) return undefined;
  if (!agents.has(proxy)) agents.set(proxy, createAgent(name, proxy.includes('://') ? proxy : `http://${proxy}`));
  return agents.get(proxy);
});

export async function sendByProxy(proxy: Promise<Dispatcher>, request: HttpRequest, signal: Signal): Promise<Incoming> {
  const { url, method = 'POST', headers, body } = request;
  // The call's own deadline covers both timeouts.
  const target = { origin: url.origin, path: url.pathname + url.search, headersTimeout: 0, bodyTimeout: 0 };
  try {
    const answer = await (await proxy).request({ ...target, method, headers, body, signal: asAbortSignal(signal) });
    return { status: answer.statusCode, headers: answer.headers, body: answer.body };
  } catch (error) {
    throw Object(error).code === 'UND_ERR_PRX_CONN' ? proxyFailure('CLOSED') : error;
  }
}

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
