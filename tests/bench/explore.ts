// How long `serve --url` takes to list its tools, against graphql-js introspecting the same API.
// Usage: npm run bench:explore [-- SCHEMA.graphql]. docs/cli.md says what each side includes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { buildSchema, graphql } from 'graphql';
import { listenOnLoopback } from '../../examples/clinic/listen.js';
import { root } from '../../scripts/support/paths.js';
import { main, ScriptError } from '../../scripts/support/process.js';

const ROUNDS = 15;
const MAX_RATIO = 2;

const BASELINE = `
  import { buildClientSchema, getIntrospectionQuery } from 'graphql';
  const body = JSON.stringify({ query: getIntrospectionQuery() });
  const response = await fetch(process.argv[1], { method: 'POST', headers: { 'content-type': 'application/json' }, body });
  const schema = buildClientSchema((await response.json()).data);
  console.log(JSON.stringify({ types: Object.keys(schema.getTypeMap()).length }));`;

const INITIALIZE = {
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'bench', version: '1' } },
};

interface Timing {
  ms: number;
  /** What the process made, as proof that it did its work. */
  made: string;
}

type Line = { id?: number; types?: number; result?: { tools?: unknown[] } };
type Send = (message: object) => void;

/** From spawning Node until `read` makes something of a line on its stdout. */
async function time(args: string[], begin: (send: Send) => (line: Line) => string | undefined): Promise<Timing> {
  const start = performance.now();
  const child = spawn(process.execPath, args, { cwd: root, stdio: ['pipe', 'pipe', 'ignore'] });
  const closed = once(child, 'close');
  const read = begin((message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`));
  try {
    for await (const line of createInterface(child.stdout)) {
      const made = read(JSON.parse(line));
      if (made) return { ms: performance.now() - start, made };
    }
    throw new ScriptError(`Ended with no answer: node ${args.join(' ')}`);
  } finally {
    child.kill();
    await closed;
  }
}

function timeBaseline(url: string): Promise<Timing> {
  return time(['--input-type=module', '--eval', BASELINE, url], () => (line) => `${line.types} types`);
}

function timeServe(url: string, ...flags: string[]): Promise<Timing> {
  return time([join(root, 'dist/cli/index.js'), 'serve', '--url', url, ...flags], (send) => {
    send(INITIALIZE);
    return ({ id, result }) => {
      if (result?.tools?.length) return `${result.tools.length} tools`;
      if (id !== INITIALIZE.id) throw new ScriptError('`serve` listed no tools.');
      send({ method: 'notifications/initialized' });
      send({ id: 2, method: 'tools/list' });
      return undefined;
    };
  });
}

/** It executes every request, as an API does. */
function startApi(sdl: string) {
  const schema = buildSchema(sdl, { assumeValid: true });
  return listenOnLoopback(async (request, response) => {
    const { query } = (await json(request)) as { query: string };
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify(await graphql({ schema, source: query })));
  });
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

await main(async () => {
  const file = process.argv[2] ?? join(root, '../shared/corpus/github/schema.graphql');
  if (!existsSync(file)) throw new ScriptError(`There is no ${file}. Give the path of GitHub's schema as SDL.`);
  const { origin, close } = await startApi(readFileSync(file, 'utf8'));
  const sides = [
    { name: 'graphql-js', measure: () => timeBaseline(origin) },
    { name: 'serve --url', measure: () => timeServe(origin), limit: MAX_RATIO },
    { name: 'serve --url --allow-all-mutations', measure: () => timeServe(origin, '--allow-all-mutations') },
  ].map((side) => ({ ...side, timings: [] as Timing[] }));

  try {
    // Warms the API and the file cache.
    for (const side of sides) await side.measure();
    for (let round = 0; round < ROUNDS; round++) {
      for (const side of round % 2 ? sides.toReversed() : sides) side.timings.push(await side.measure());
    }
  } finally {
    await close();
  }

  const load = loadavg()[0]?.toFixed(1);
  console.log(`Medians of ${ROUNDS} fresh processes. Node ${process.version}, ${cpus().length} cores, load ${load}.`);
  let baseline: number | undefined;
  for (const { name, timings, limit = Number.POSITIVE_INFINITY } of sides) {
    const ms = median(timings.map((timing) => timing.ms));
    baseline ??= ms;
    const ratio = ms / baseline;
    const verdict = ratio > limit ? `, over the limit of ${limit}` : '';
    console.log(`${name}: ${timings[0]?.made} in ${ms.toFixed(0)} ms, ratio ${ratio.toFixed(2)}${verdict}`);
    if (verdict) process.exitCode = 1;
  }
});
