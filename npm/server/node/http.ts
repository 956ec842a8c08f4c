import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { createEndpoint, isLoopback } from '../http/index.js';
import { registersOf, type ServeSettings } from '../options.js';
import type { ToolSource } from '../tools/index.js';
import { answerUntilDrained } from './drain.js';
import type { RunningServer } from './index.js';
import { respond } from './listener.js';
import type { Unfinished } from './unfinished.js';

/** Longer than the 60 s of nginx and most load balancers, so that they close an idle connection, not we. */
const KEEP_ALIVE_MS = 65_000;

export async function listen(tools: ToolSource, { settings, finish }: Unfinished): Promise<RunningServer> {
  const { host, allowedHosts, drainDelayMs, drainTimeoutMs } = settings;
  const address = await addressToBind(settings);
  const urlHost = hostInUrl(address);
  const ownHosts = host.includes(':') ? [urlHost] : [urlHost, host.toLowerCase()];
  const endpoint = createEndpoint(tools, {
    ...settings,
    allowedHosts: allowedHosts === 'any' ? allowedHosts : [...allowedHosts, ...ownHosts],
  });
  if (registersOf(settings).length > 0 || settings.content) await endpoint.loadSdk();

  // From Node 22, an `import` of this module reads its `WebSocket`, which loads all of `fetch`.
  const { createServer } = process.getBuiltinModule('node:http');
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS, joinDuplicateHeaders: true });
  const drain = answerUntilDrained(server, (incoming, outgoing) => respond(incoming, outgoing, endpoint.answer));
  await once(server.listen(settings.port, address), 'listening');

  async function close(): Promise<void> {
    const deadline = performance.now() + drainDelayMs + drainTimeoutMs;
    endpoint.stopping.abort();
    // It ends by closing every connection, which aborts what is still running.
    await drain(drainDelayMs, drainTimeoutMs);
    await finish(deadline);
  }

  return { url: `http://${urlHost}:${(server.address() as AddressInfo).port}${settings.path}`, close };
}

/** Resolves the name first, so that the address that is judged is the one that is bound. */
async function addressToBind({ host, auth, allowUnauthenticated }: ServeSettings): Promise<string> {
  const { address } = await lookup(host);
  if (auth || allowUnauthenticated || isLoopback(address)) return address;
  const refusal = new Error(
    `Refusing to listen on ${host} with no \`auth\`: anyone who can reach it could call the API with this server's ` +
      'credentials. Set `auth: { issuer, audience }`, or `allowUnauthenticated: true` if something else guards it.',
  );
  throw Object.assign(refusal, { code: 'ERR_UNAUTHENTICATED_HOST' });
}

function hostInUrl(address: string): string {
  const { hostname } = new URL(`http://${address.includes(':') ? `[${address}]` : address}`);
  return { '0.0.0.0': '127.0.0.1', '[::]': '[::1]' }[hostname] ?? hostname;
}
