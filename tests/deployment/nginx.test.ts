import { expect, onTestFinished, test } from 'vitest';
import { startBackend } from '../../examples/clinic/backend/start.js';
import { startHttpServer } from '../../examples/clinic/connect.js';
import { startNginx } from '../../scripts/support/nginx.js';
import { challengeOf, connect, post, signIn, startProvider } from '../auth/support.js';
import { isReleaseTier } from '../support/tier.js';

const WORKERS = 8;
/** Calls that finish before the signal, and that start after the process has gone. */
const CALLS_PER_PHASE = 100;
/** Leaves room to install nginx. */
const timeout = 600_000;

const SETUPS = [
  { revision: '2025-11-25', keepAlive: true },
  { revision: '2026-07-28', keepAlive: true },
  { revision: '2026-07-28', keepAlive: false },
] as const;

test.for(isReleaseTier ? SETUPS : SETUPS.slice(0, 1))(
  'no query of a $revision client fails while one of two processes stops (keep-alive: $keepAlive)',
  { timeout },
  async ({ revision, keepAlive }) => {
    const { issuer } = await startProvider();
    const backend = await startBackend({ issuer });
    onTestFinished(backend.close);
    const start = async () => {
      const server = await startHttpServer(backend.url, issuer);
      onTestFinished(async () => void (await server.stop()));
      return { ...server, host: new URL(server.url).host };
    };
    const [leaving, staying] = await Promise.all([start(), start()]);
    const nginx = await startNginx([leaving.host, staying.host], { keepAlive });
    onTestFinished(nginx.stop);

    const url = `${nginx.origin}/mcp`;
    const { resource_metadata = '' } = challengeOf(await post(url));
    expect(await (await fetch(resource_metadata)).json()).toMatchObject({ resource: url });
    const client = await connect(url, await signIn(issuer, 'vera'), revision);

    const results: unknown[] = [];
    let stopped: Promise<number | null> | undefined;
    let usedBeforeSignal: string[] = [];
    let lastCall = Number.POSITIVE_INFINITY;
    async function work(): Promise<void> {
      while (results.length < lastCall) {
        const call = client.callTool({ name: 'SearchPerson', arguments: {} });
        results.push(await call.then((result) => result.structuredContent ?? result.content, String));
        if (results.length !== CALLS_PER_PHASE) continue;
        usedBeforeSignal = nginx.upstreamsUsed();
        stopped = leaving.stop().finally(() => {
          lastCall = results.length + WORKERS + CALLS_PER_PHASE;
        });
      }
    }
    await Promise.all(Array.from({ length: WORKERS }, work));

    expect(await stopped).toBe(0);
    const ownRecord = { searchPerson: { elems: [{ email: 'vera@example.com' }] } };
    for (const result of results) expect(result).toMatchObject(ownRecord);
    expect(new Set(usedBeforeSignal.slice(-CALLS_PER_PHASE / 2))).toEqual(new Set([leaving.host, staying.host]));
    expect(new Set(nginx.upstreamsUsed().slice(-CALLS_PER_PHASE / 2))).toEqual(new Set([staying.host]));
  },
);
