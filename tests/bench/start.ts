// From a server's spawn to its first list of a project's queries, over stateless HTTP. No call reaches the API.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import type { ToolDefinition } from 'graphql-codegen-mcp/runtime';
import { root } from '../../scripts/support/paths.js';
import { ScriptError } from '../../scripts/support/process.js';
import { HOW_TO_GET, writeApolloConfig } from './apollo.js';
import { side } from './codegen.js';
import { REVISIONS, startHttpServer } from './http-client.js';
import type { Project } from './projects.js';
import { interleave, type Row } from './sampling.js';
import { buildTools, queriesOf, startCannedApi } from './served.js';
import { canReadUsage, cpuMs, peakMb } from './usage.js';

const COMMAND = join(root, 'dist/cli/index.js');

type Figures = Record<'time' | 'cpu' | 'memory', number>;
type CommandFor = (port: number) => string[];

export async function* starts(scratch: string, project: Project, rounds: number): AsyncGenerator<Row> {
  if (!canReadUsage) return console.log("`start` is skipped: its CPU time is read from Linux's /proc.");
  const folder = join(scratch, `start-${project.name}`);
  mkdirSync(join(folder, 'operations'), { recursive: true });
  const { module, tools } = await buildTools(scratch, project);
  const queries = queriesOf(tools);
  const sources = { schema: project.schema, documents: project.documents };
  await writeManifest(folder, sources);
  const api = await startCannedApi({});

  const started =
    (origin: object): CommandFor =>
    (port) => {
      writeFileSync(join(folder, 'mcp.yml'), JSON.stringify({ ...origin, server: { endpoint: api.origin, port } }));
      return [process.execPath, COMMAND, 'start'];
    };
  const fromModule: CommandFor = (port) => [
    process.execPath,
    side('our-server.mjs'),
    module,
    api.origin,
    JSON.stringify({ port }),
  ];

  async function* compare(what: string, ours: CommandFor, other: CommandFor, must: number): AsyncGenerator<Row> {
    const sides = await interleave(rounds * 2 + 1, {
      ours: () => firstList(ours, folder, queries.length),
      other: () => firstList(other, folder, queries.length),
    });
    const row = (figure: keyof Figures) => ({
      project: project.name,
      ours: sides.ours[figure],
      other: sides.other[figure],
    });
    yield { ...row('time'), measure: `First list, ${what}`, unit: 'ms', must };
    yield { ...row('cpu'), measure: `CPU to first list, ${what}`, unit: 'ms' };
    yield { ...row('memory'), measure: `Peak memory, ${what}`, unit: 'MB' };
  }

  try {
    yield* compare('manifest / module', started({ manifest: 'tools.json' }), fromModule, 1);
    const binary = process.env.APOLLO_MCP_SERVER;
    if (!binary) return console.log(HOW_TO_GET);
    const served = { schema: project.schema, operations: writeOneToAFile(join(folder, 'operations'), queries) };
    const apollo: CommandFor = (port) => [resolve(binary), writeApolloConfig(folder, api.origin, port, served)];
    yield* compare('sources / Apollo', started(sources), apollo, 0.5);
  } finally {
    await api.close();
  }
}

async function writeManifest(cwd: string, sources: object): Promise<void> {
  const generates = { 'tools.json': { plugins: ['graphql-codegen-mcp'], config: { emit: 'manifest' } } };
  writeFileSync(join(cwd, 'codegen.json'), JSON.stringify({ ...sources, generates }));
  await execa(process.execPath, [COMMAND, 'generate'], { cwd });
}

/** Apollo takes one operation from a file, with the fragments that it spreads. */
function writeOneToAFile(folder: string, queries: ToolDefinition[]): string {
  for (const [index, { document }] of queries.entries())
    writeFileSync(join(folder, `${index}.graphql`), String(document));
  return folder;
}

async function firstList(commandFor: CommandFor, folder: string, count: number): Promise<Figures> {
  const server = await startHttpServer(commandFor, REVISIONS[0] as string, folder);
  try {
    const reply = await server.send('tools/list');
    const figures = { time: performance.now() - server.startedAt, cpu: cpuMs(server.pid), memory: peakMb(server.pid) };
    // Ours may add a tool that describes input types.
    const listed = JSON.parse(reply).result?.tools.length;
    if (!(listed >= count)) throw new ScriptError(`${commandFor(0).join(' ')} listed ${listed} of ${count} queries.`);
    return figures;
  } finally {
    await server.close();
  }
}
