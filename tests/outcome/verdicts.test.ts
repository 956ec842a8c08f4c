import { readFileSync } from 'node:fs';
import { buildSchema, GraphQLError, graphql } from 'graphql';
import { type AuditRecord, createRuntime, type TypedDocument, type Verdict } from 'graphql-codegen-mcp/runtime';
import { beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { startBackend } from '../support/backend.js';
import { generate } from '../support/codegen.js';

interface Group {
  about: string;
  schema: string;
  operations: string;
  config?: Record<string, unknown>;
  calls: { tool: string; root: object; verdict: Verdict; says?: string[]; never?: string[] }[];
}

const groups: Group[] = parse(readFileSync(new URL('verdicts.yaml', import.meta.url), 'utf8'));

function fieldResolver(
  parent: Record<string, { throws?: string }>,
  _args: unknown,
  _context: unknown,
  info: { fieldName: string },
) {
  const value = parent[info.fieldName];
  return value?.throws ? new GraphQLError(value.throws) : value;
}

describe.each(groups)('$about', ({ schema, operations, config, calls }) => {
  let generated: Awaited<ReturnType<typeof generate>>;
  beforeAll(async () => {
    generated = await generate({ schema, operations, config });
  });

  test.each(calls)('$tool is $verdict by $root', async ({ tool: name, root, verdict, says = [], never = [] }) => {
    const { endpoint } = await startBackend(({ query }) =>
      graphql({ schema: buildSchema(schema), source: query, rootValue: root, fieldResolver }),
    );
    const records: AuditRecord[] = [];
    const runtime = createRuntime({ endpoint, mutations: 'allow', audit: (record) => records.push(record) });
    const tool = generated.tool(name);

    const { isError = false, content, structuredContent } = await runtime.callTool(tool, {}, {});
    const text = content[0]?.text;
    const executed = await runtime.execute
      .withVerdict(tool.document as TypedDocument<object, object>)
      .catch((error) => error);
    expect(executed.verdict, text).toBe(verdict);
    expect(isError).toBe(verdict !== 'applied' && verdict !== 'unconfirmed');
    expect(records[0]?.write).toBe(verdict === 'unconfirmed' ? 'unknown' : verdict);
    expect(executed.note !== undefined).toBe(verdict === 'unconfirmed');
    if (!isError) expect(structuredContent).toEqual({ __note: executed.note, ...executed.data });
    if (!isError) expect(executed.data).not.toHaveProperty('__note');
    for (const words of says) expect(text).toContain(words);
    for (const words of [...never, '_mcp_']) expect(text).not.toContain(words);
  });
});
