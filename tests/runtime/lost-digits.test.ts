// A whole number past 2^53 in an argument was rounded before it reached the tool.
import { buildSchema } from 'graphql';
import { explorerTools, toolsFromSchema } from 'graphql-codegen-mcp/explore';
import { createRuntime, type ToolDefinition } from 'graphql-codegen-mcp/runtime';
import { describe, expect, test } from 'vitest';
import { startBackend } from '../support/backend.js';
import { generate } from '../support/codegen.js';
import { connect, SDKS } from '../support/mcp.js';

const schema = `
  scalar Long scalar Count scalar Serial
  input Filter { and: [Filter!], longs: [Long], ratio: Float }
  type Query { find(long: Long, count: Count, serial: Serial, id: ID, int: Int, ratio: Float, filter: Filter): Long }`;
const operations = `
  query find($long: Long, $count: Count, $serial: Serial, $id: ID, $int: Int, $ratio: Float, $filter: Filter) {
    find(long: $long, count: $count, serial: $serial, id: $id, int: $int, ratio: $ratio, filter: $filter)
  }`;
const scalarSchemas = { Count: { type: 'number' }, Serial: { type: ['number', 'string'] } };

const BIG = 2 ** 53;
const ASKS = 'has lost digits on its way here. Send it as a string';

const REFUSED: [args: Record<string, unknown>, place: string, advice: string][] = [
  [{ long: BIG }, 'long', ASKS],
  [{ long: -1e30 }, 'long', ASKS],
  [{ long: { rows: [{ owner: BIG }] } }, 'owner', ASKS],
  [{ filter: { and: [{ longs: [1, null, BIG] }] } }, 'longs', ASKS],
  [{ serial: BIG }, 'serial', ASKS],
  [{ count: BIG }, 'count', 'unless the owner of the server lets this scalar be a string'],
  [{ id: BIG }, 'id', ASKS],
  [{ int: BIG }, 'int', 'expected an integer from -2147483648 to 2147483647'],
];
const SENT = { long: BIG - 1, count: 1 - BIG, serial: '9007199254740993', ratio: 1e300, filter: { ratio: BIG } };

describe.each([
  ['generated', async () => (await generate({ schema, operations, config: { scalarSchemas } })).tools],
  ['root-field', async () => toolsFromSchema(schema, { scalarSchemas, onNotice() {} })],
])('a %s tool', (_, make) => {
  test.each(SDKS)('refuses one anywhere but in a Float, on %s', async (sdk) => {
    const { endpoint, requests } = await startBackend(() => ({ data: { find: 1e300 } }));
    const { call } = await connect(sdk, await make(), { endpoint });
    for (const [args, place, advice] of REFUSED) {
      const { isError, content } = await call('Find', args);
      expect(isError).toBe(true);
      expect(content[0]?.text).toContain(place);
      expect(content[0]?.text).toContain(advice);
      expect(content[0]?.text).not.toMatch(/Too big|received number/);
    }
    // The same scalar in a result is not held to this.
    expect((await call('Find', SENT)).structuredContent).toEqual({ find: 1e300 });
    expect(requests.map(({ variables }) => variables)).toEqual([SENT]);
  });

  test('has a document that `execute` holds to the same', async () => {
    const { endpoint, requests } = await startBackend(() => ({ data: { find: 1 } }));
    const [{ document }] = (await make()) as [ToolDefinition];
    const { execute } = createRuntime({ endpoint });
    for (const [args, , advice] of REFUSED) await expect(execute(document, args as never)).rejects.toThrow(advice);
    expect(requests).toEqual([]);
  });
});

test('the explorer holds its variables to the same', async () => {
  const { endpoint, requests } = await startBackend(() => ({ data: { find: 1 } }));
  const { call } = await connect('SDK 2', explorerTools(buildSchema(schema)), { endpoint });
  for (const [variables, place] of REFUSED) {
    const { content } = await call('execute_graphql', { query: operations, variables });
    expect(content[0]?.text).toContain(place);
    expect(content[0]?.text).toContain(place === 'int' ? '32-bit' : ASKS);
  }
  await call('execute_graphql', { query: operations, variables: SENT });
  expect(requests.map(({ variables }) => variables)).toEqual([SENT]);
});
