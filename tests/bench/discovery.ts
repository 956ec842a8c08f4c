// What it costs a server to list, search and describe a project's tools, and how long other calls wait meanwhile.
import { root } from '../../scripts/support/paths.js';
import { ScriptError } from '../../scripts/support/process.js';
import { side } from './codegen.js';
import { REVISIONS, startHttpServer } from './http-client.js';
import type { Project } from './projects.js';
import { interleave, type Row } from './sampling.js';
import { buildTools, type Call, middlingQuery, mockAnswer, queriesOf, startCannedApi } from './served.js';
import { startServer } from './stdio-client.js';
import { canReadUsage, cpuMs, mainThreadMs } from './usage.js';

const WARM_UP_CALLS = 20;
const REPEATED_LISTS = 20;

const FIRST_DESCRIPTION_MS = 200;
const REPEATED_LIST_MS = 10;
const LONGEST_WAIT_MS = 100;

interface Server {
  pid: number;
  /** It throws unless the request succeeds. */
  ask(method: string, params?: Call): Promise<unknown>;
  close(): Promise<void>;
}

type Work = (server: Server) => Promise<unknown>;

export async function* discovery(scratch: string, project: Project, rounds: number): AsyncGenerator<Row> {
  if (!canReadUsage) return console.log("Discovery is skipped: a server's CPU time is read from Linux's /proc.");
  const { module, tools } = await buildTools(scratch, project);
  const query = middlingQuery(tools);
  if (!query) return console.log(`${project.name} has no query that can be called with no arguments.`);
  const api = await startCannedApi(mockAnswer(project, query));
  const args = [side('our-server.mjs'), module, api.origin];

  const calling =
    (name: string, given: object): Work =>
    (server) =>
      server.ask('tools/call', { name, arguments: given });
  const call = calling(query.name, {});
  const list: Work = (server) => server.ask('tools/list');
  const search = calling('search_tools', { query: query.name });
  // The server has its defaults, so it knows no type that only a write takes.
  const typeName = queriesOf(tools).flatMap(({ inputJsonSchema }) => typesLeftOutOf(inputJsonSchema))[0];
  const describe = typeName && calling('describe_input_type', { name: typeName });

  /** The server has answered some calls, so that what any first request costs is left out. */
  async function row(measure: string, limit: number, start: () => Promise<Server>, time: Timing): Promise<Row> {
    const { ours } = await interleave(rounds, {
      async ours() {
        const server = await start();
        try {
          await repeat(WARM_UP_CALLS, call)(server);
          return { ms: await time(server) };
        } finally {
          await server.close();
        }
      },
    });
    return { project: project.name, measure: `${measure} / limit`, unit: 'ms', ours: ours.ms, other: limit, must: 1 };
  }

  const [http, stdio] = [() => overHttp(args, 'list'), () => onStdio(args)];
  try {
    yield await row('CPU of a repeated list, HTTP', REPEATED_LIST_MS, http, repeatedCpuOf(list));
    yield await row('CPU of a repeated list, stdio', REPEATED_LIST_MS, stdio, repeatedCpuOf(list));
    yield await row('Wait behind the first list', LONGEST_WAIT_MS, http, longestWait(call, list));
    const searching = () => overHttp(args, 'search');
    yield await row('Wait behind the first search', LONGEST_WAIT_MS, searching, longestWait(call, search));
    if (!describe) return;
    yield await row('CPU of the first describe_input_type', FIRST_DESCRIPTION_MS, http, cpuOf(describe));
    yield await row('Wait behind the first description', LONGEST_WAIT_MS, http, longestWait(call, describe));
  } finally {
    await api.close();
  }
}

function typesLeftOutOf(schema: object): string[] {
  return Array.from(JSON.stringify(schema).matchAll(/"(\w+), not shown"/g), ([, name]) => name as string);
}

type Timing = (server: Server) => Promise<number>;

function repeat(count: number, work: Work): Work {
  return async (server) => {
    for (let done = 0; done < count; done++) await work(server);
  };
}

function cpuOf(work: Work): Timing {
  return async (server) => {
    const before = cpuMs(server.pid);
    await work(server);
    return cpuMs(server.pid) - before;
  };
}

function repeatedCpuOf(work: Work): Timing {
  return async (server) => {
    await work(server);
    return (await cpuOf(repeat(REPEATED_LISTS, work))(server)) / REPEATED_LISTS;
  };
}

/** The slowest of the calls made one after another during `work`, in the main thread's time, which others' load leaves out. */
function longestWait(call: Work, work: Work): Timing {
  return async (server) => {
    let isWorking = true;
    let longest = 0;
    async function keepCalling(): Promise<void> {
      while (isWorking) {
        const before = mainThreadMs(server.pid);
        await call(server);
        longest = Math.max(longest, mainThreadMs(server.pid) - before);
      }
    }
    const working = work(server).finally(() => {
      isWorking = false;
    });
    await Promise.all([working, keepCalling()]);
    return longest;
  };
}

async function overHttp(args: string[], mode: 'list' | 'search'): Promise<Server> {
  const commandFor = (port: number) => [process.execPath, ...args, JSON.stringify({ port, discovery: mode })];
  const { pid, send, close } = await startHttpServer(commandFor, REVISIONS[0] as string, root);
  return {
    pid,
    close,
    ask: async (method, params) => checkResult(method, JSON.parse(await send(method, params)).result),
  };
}

async function onStdio(args: string[]): Promise<Server> {
  const { pid, request, close } = await startServer(args);
  return { pid, close, ask: async (method, params) => checkResult(method, await request(method, params)) };
}

function checkResult(
  method: string,
  result?: { tools?: unknown[]; structuredContent?: unknown; isError?: boolean },
): void {
  if (result && !result.isError && (result.tools?.length || result.structuredContent)) return;
  throw new ScriptError(`${method} failed: ${JSON.stringify(result)}`);
}
