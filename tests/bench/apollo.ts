// Our server against Apollo MCP Server: one operation, one canned API, stateless HTTP. The API and the load run here.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { SearchClinicByCityDocument } from '../../examples/clinic/dataspace-graphql.js';
import { root } from '../../scripts/support/paths.js';
import { ScriptError } from '../../scripts/support/process.js';
import { side } from './codegen.js';
import { startHttpServer } from './http-client.js';
import { interleave, median, type Row } from './sampling.js';
import { compileClinic, startCannedApi } from './served.js';
import { canReadUsage, cpuMs, peakMb } from './usage.js';

export const HOW_TO_GET = `Apollo MCP Server is skipped. Build it, and set APOLLO_MCP_SERVER to the binary's path:
  cargo install --locked apollo-mcp-server --version 2.1.0`;

/** Each of Apollo's answers takes about 40 ms on a kept connection, so fewer callers would leave it mostly idle. */
const CALLS_AT_ONCE = 64;
const LONE_CALLS = 11;
/** V8 is still compiling after 10,000 calls, which a server that runs for hours does not notice. */
const WARM_UP_CALLS = 20_000;
const TIMED_CALLS = 10_000;

/** A page of 20 records, about 2 kB. */
const DATA = {
  searchClinic: {
    elems: Array.from({ length: 20 }, (_, index) => ({
      id: `73019284650192837${10 + index}`,
      name: `City clinic No. ${index + 1}`,
      address: { city: 'Moscow', street: `${index + 1} Tverskaya Street` },
    })),
  },
};

interface Side {
  commandFor(port: number): string[];
  toolName: string;
  /** What its results must hold. By default, Apollo sends no `structuredContent`. */
  expected: { text: unknown; structuredContent?: unknown };
}

type Figures = Record<'cpu' | 'rate' | 'p99' | 'alone' | 'memory' | 'start', number>;

const ROWS: (Pick<Row, 'measure' | 'unit' | 'must'> & { figure: keyof Figures })[] = [
  { figure: 'cpu', measure: 'CPU a call / Apollo', unit: 'µs', must: 1 },
  { figure: 'rate', measure: 'Calls / Apollo', unit: 'calls/s' },
  { figure: 'p99', measure: '99th percentile / Apollo', unit: 'ms' },
  { figure: 'alone', measure: 'One call alone / Apollo', unit: 'ms' },
  { figure: 'memory', measure: 'Peak memory / Apollo', unit: 'MB' },
  { figure: 'start', measure: 'Start to first call / Apollo', unit: 'ms' },
];

export async function* againstApollo(scratch: string, rounds: number, revisions: string[]): AsyncGenerator<Row> {
  const binary = process.env.APOLLO_MCP_SERVER;
  if (!binary) return console.log(HOW_TO_GET);
  if (!canReadUsage) return console.log("Apollo MCP Server is skipped: its CPU time is read from Linux's /proc.");

  const folder = join(scratch, 'apollo');
  mkdirSync(folder, { recursive: true });
  const module = compileClinic(scratch);
  const api = await startCannedApi(DATA);
  const ourSide: Side = {
    commandFor: (port) => [process.execPath, side('our-server.mjs'), module, api.origin, JSON.stringify({ port })],
    toolName: 'SearchClinicByCity',
    expected: { text: DATA, structuredContent: DATA },
  };
  const served = {
    schema: join(root, 'examples/clinic/schema.graphql'),
    operations: join(folder, 'operation.graphql'),
  };
  writeFileSync(served.operations, String(SearchClinicByCityDocument));
  const apolloSide: Side = {
    commandFor: (port) => [resolve(binary), writeApolloConfig(folder, api.origin, port, served)],
    toolName: 'searchClinicByCity',
    expected: { text: { data: DATA } },
  };
  try {
    for (const revision of revisions) {
      const { ours, apollo } = await interleave(rounds, {
        ours: () => measure(ourSide, revision, folder),
        apollo: () => measure(apolloSide, revision, folder),
      });
      for (const { figure, ...row } of ROWS)
        yield { ...row, project: revision, ours: ours[figure], other: apollo[figure] };
    }
  } finally {
    await api.close();
  }
}

/** All else is Apollo's default. It exports telemetry only to an exporter named here, and calls GraphOS only with a key. */
export function writeApolloConfig(
  folder: string,
  endpoint: string,
  port: number,
  { schema, operations }: Record<'schema' | 'operations', string>,
): string {
  const config = join(folder, 'config.yaml');
  // JSON is YAML.
  writeFileSync(
    config,
    JSON.stringify({
      endpoint,
      transport: { type: 'streamable_http', port, stateful_mode: false },
      schema: { source: 'local', path: schema },
      operations: { source: 'local', paths: [operations] },
    }),
  );
  return config;
}

async function measure({ commandFor, toolName, expected }: Side, revision: string, folder: string): Promise<Figures> {
  const server = await startHttpServer(commandFor, revision, folder);
  const params = { name: toolName, arguments: { cityName: 'Moscow' } };
  let rightReply: string | undefined;

  /** Gives each call's time. A reply is parsed only if it differs from the last right one, which keeps the load lean. */
  async function callMany(count: number, atOnce = CALLS_AT_ONCE): Promise<number[]> {
    const times: number[] = [];
    let left = count;
    async function callInTurn(): Promise<void> {
      while (left-- > 0) {
        const sentAt = performance.now();
        const reply = await server.send('tools/call', params);
        times.push(performance.now() - sentAt);
        if (reply !== rightReply) checkReply(reply, expected);
        rightReply = reply;
      }
    }
    await Promise.all(Array.from({ length: atOnce }, callInTurn));
    return times;
  }

  try {
    await callMany(1);
    const start = performance.now() - server.startedAt;
    await callMany(WARM_UP_CALLS);
    const [cpuBefore, timedFrom] = [cpuMs(server.pid), performance.now()];
    const times = await callMany(TIMED_CALLS);
    return {
      cpu: ((cpuMs(server.pid) - cpuBefore) * 1000) / TIMED_CALLS,
      rate: (TIMED_CALLS * 1000) / (performance.now() - timedFrom),
      p99: times.sort((a, b) => a - b)[Math.floor(TIMED_CALLS * 0.99)] as number,
      alone: median(await callMany(LONE_CALLS, 1)),
      memory: peakMb(server.pid),
      start,
    };
  } finally {
    await server.close();
  }
}

function checkReply(reply: string, expected: Side['expected']): void {
  const { isError, structuredContent, content } = JSON.parse(reply).result ?? {};
  const isRight =
    content &&
    !isError &&
    isDeepStrictEqual(structuredContent, expected.structuredContent) &&
    isDeepStrictEqual(JSON.parse(content[0].text), expected.text);
  if (!isRight) throw new ScriptError(`A call got a wrong answer: ${reply.slice(0, 500)}`);
}
