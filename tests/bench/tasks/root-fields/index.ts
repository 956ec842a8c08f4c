// Tasks that start from nothing but the API's URL: root-field tools with no options, behind search.
import { isDeepStrictEqual } from 'node:util';
import { introspect, toolsFromSchema } from 'graphql-codegen-mcp/explore';
import type { Vendure } from '../../../../scripts/support/vendure.js';
import { attempt, bytesOf, type Exchange } from '../connection.js';
import { printRow } from '../table.js';
import { createReader } from './reader.js';
import { TASKS } from './tasks.js';

/** For the results of all the tasks and the list of tools, which is read once, or once for each task. */
const LIMITS = [
  { lists: 1, when: 'once', maxBytes: 32_000 },
  { lists: TASKS.length, when: 'for each task', maxBytes: 49_000 },
];
/** A search, and the write itself. */
const SIMPLE_WRITE_CALLS = 2;

function printCalls(title: string, calls: Exchange[]): void {
  const resultsOf = (prefix: string) =>
    bytesOf(
      calls.filter(({ name }) => name.startsWith(prefix)),
      'result',
    );
  printRow(
    title.padEnd(44),
    calls.length,
    ...['search', 'describe', 'call'].map(resultsOf),
    bytesOf(calls, 'result'),
    bytesOf(calls, 'request'),
  );
}

/** Prints the table, and gives the faults. */
export async function measureRootFields({ url, headers, query }: Vendure): Promise<string[]> {
  const schema = await introspect(url, { schemaHeaders: headers });
  const tools = toolsFromSchema(schema, { onNotice() {} });
  const options = { tools, endpoint: url, headers, mutations: 'allow', discovery: 'search' } as const;
  const faults: string[] = [];
  const allCalls: Exchange[] = [];
  let listBytes = 0;

  console.log();
  printRow(''.padEnd(44), 'calls', 'searches', 'descriptions', 'data', 'to the model', 'from it');
  for (const task of TASKS) {
    const { answer, calls, definitions } = await attempt(task.title, options, (callTool) =>
      task.run(createReader(callTool, schema)),
    );
    printCalls(task.title, calls);
    allCalls.push(...calls);
    listBytes = definitions;

    const [expected, truth] = [task.written ?? answer, await task.truth(query)];
    if (!isDeepStrictEqual(expected, truth)) {
      faults.push(`For "${task.title}", the shop has ${JSON.stringify(truth)}, not ${JSON.stringify(expected)}.`);
    }
    if (task.isSimpleWrite && calls.length > SIMPLE_WRITE_CALLS) {
      faults.push(`"${task.title}" took ${calls.length} calls, but a simple write may take ${SIMPLE_WRITE_CALLS}.`);
    }
  }
  printCalls('all tasks', allCalls);

  for (const { lists, when, maxBytes } of LIMITS) {
    const total = lists * listBytes + bytesOf(allCalls, 'result');
    const read = `With the ${listBytes} bytes of the list of tools ${when}, the model read ${total} bytes`;
    console.log(`${read}.`);
    if (total > maxBytes) faults.push(`${read}, over the limit of ${maxBytes}.`);
  }
  return faults;
}
