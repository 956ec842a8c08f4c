// Tasks on tools of written operations: with plain tools, with projection and with a script.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { execa } from 'execa';
import type { ToolDefinition } from 'graphql-codegen-mcp/runtime';
import { root, withScratchFolder } from '../../../../scripts/support/paths.js';
import type { Vendure } from '../../../../scripts/support/vendure.js';
import { type Attempt, attempt, bytesOf } from '../connection.js';
import { printRow } from '../table.js';
import { TASKS, type Task } from './tasks.js';
import { PLAIN, PROJECTION, SCRIPT, type Way } from './ways.js';

/** Where a task adds up many records, the plain way takes at least this many times a script's bytes. */
const MIN_SAVING = 20;

async function generateTools(folder: string, schema: string, projection: boolean): Promise<ToolDefinition[]> {
  const module = join(folder, projection ? 'projected.ts' : 'plain.ts');
  const config = join(folder, 'codegen.json');
  const documents = join(root, 'tests/bench/tasks/operations/operations.graphql');
  const generates = { [module]: { plugins: ['graphql-codegen-mcp'], config: { projection } } };
  writeFileSync(config, JSON.stringify({ schema, documents, generates }));
  await execa(join(root, 'node_modules/.bin/graphql-codegen'), ['--config', config], { cwd: root });
  return [...(await import(pathToFileURL(module).href)).allMcpTools];
}

const totalBytes = ({ definitions, calls }: Attempt): number =>
  definitions + bytesOf(calls, 'result') + bytesOf(calls, 'request');

const saving = (plain: Attempt, other: Attempt): number => totalBytes(plain) / totalBytes(other);

function printAttempt(way: Way, done: Attempt, plain: Attempt): void {
  const { calls, definitions } = done;
  const bytes = [definitions, bytesOf(calls, 'result'), bytesOf(calls, 'request'), totalBytes(done)];
  printRow(`  ${way.title}`, calls.length, ...bytes, saving(plain, done).toFixed(1));
}

function faultsOf(task: Task, way: Way, done: Attempt, plain: Attempt): string[] {
  const answer = JSON.stringify(done.answer);
  const faults: string[] = [];
  if (!isDeepStrictEqual(done.answer, plain.answer)) {
    faults.push(`answered ${answer}, but the plain way ${JSON.stringify(plain.answer)}`);
  } else if (!Array.isArray(done.answer) || done.answer.length !== task.rows) {
    faults.push(`answered ${answer}, which is not ${task.rows} rows`);
  }
  if (way === SCRIPT && task.addsUp && saving(plain, done) < MIN_SAVING) {
    faults.push(`took more than 1/${MIN_SAVING} of the plain way's bytes`);
  }
  return faults.map((fault) => `For ${task.title}, the ${way.title} way ${fault}.`);
}

/** Prints the table, and gives the faults. */
export async function measureOperations({ url, headers }: Vendure): Promise<string[]> {
  const faults: string[] = [];
  await withScratchFolder(async (folder) => {
    const whole = await generateTools(folder, url, false);
    const projected = await generateTools(folder, url, true);
    function run(task: Task, way: Way): Promise<Attempt> {
      const options = { tools: way.projection ? projected : whole, endpoint: url, headers, scripts: way.scripts };
      return attempt(`${task.title} (${way.title})`, options, (callTool) => way.answer(task, callTool));
    }
    printRow('', '', 'to the model', '', 'from it');
    printRow('', 'calls', 'definitions', 'results', 'requests', 'all bytes', 'plain / this');
    for (const task of TASKS) {
      console.log(task.title);
      const plain = await run(task, PLAIN);
      for (const way of [PLAIN, PROJECTION, SCRIPT]) {
        const done = way === PLAIN ? plain : await run(task, way);
        printAttempt(way, done, plain);
        faults.push(...faultsOf(task, way, done, plain));
      }
    }
  });
  return faults;
}
