import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { createEndpoint, isLoopback } from '../http/index.js';
import { registersOf, type ServeSettings } from '../options.js';
import { answerUntilDrained } from './drain.js';
import type { RunningServer } from './index.js';
import { createListener } from './listener.js';
import { closeOnSignal } from './signals.js';
import { surviveClosedStderr } from './stderr.js';
import { watchUnfinished } from './unfinished.js';

/** Longer than the 60 s of nginx and most load balancers, so that they close an idle connection, not we. */
const KEEP_ALIVE_MS = 65_000;

export async function serveHttp(given: ServeSettings): Promise<RunningServer<string>> {
  const { settings, finish } = watchUnfinished(given);
  surviveClosedStderr();
  const address = await addressToBind(settings);
  const urlHost = hostInUrl(address);
  const { allowedHosts } = settings;
  const ownHosts = isIPv6(settings.host) ? [urlHost] : [urlHost, settings.host.toLowerCase()];
  const endpoint = createEndpoint({
    ...settings,
    allowedHosts: allowedHosts === 'any' ? allowedHosts : [...allowedHosts, ...ownHosts],
  });
  if (registersOf(settings).length > 0) await endpoint.loadSdk();

  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  const drain = answerUntilDrained(server, createListener(endpoint));
  await once(server.listen(settings.port, address), 'listening');

  return {
    url: `http://${urlHost}:${(server.address() as AddressInfo).port}${settings.path}`,
    close: closeOnSignal(async () => {
      const deadline = performance.now() + settings.drainDelayMs + settings.drainTimeoutMs;
      endpoint.reportDraining();
      await drain({ delayMs: settings.drainDelayMs, timeoutMs: settings.drainTimeoutMs });
      await endpoint.close();
      await finish(deadline);
    }),
  };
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
  const { hostname } = new URL(`http://${isIPv6(address) ? `[${address}]` : address}`);
  return { '0.0.0.0': '127.0.0.1', '[::]': '[::1]' }[hostname] ?? hostname;
}
