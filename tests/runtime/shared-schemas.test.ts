import { toolsFromSchema } from 'graphql-codegen-mcp/explore';
import type { ToolDefinition } from 'graphql-codegen-mcp/runtime';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { generate } from '../support/codegen.js';
import { connect, type ListedTool, SDKS } from '../support/mcp.js';

const schema = `
  scalar Day
  enum Colour { RED GREEN }
  input Filter { text: String, colour: Colour, day: Day, and: [Filter!], ${Array.from({ length: 40 }, (_, index) => `n${index}: Int`).join(' ')} }
  type Note { id: ID!, text: String, colour: Colour, day: Day }
  type Query {
    find(filter: Filter, text: String, colour: Colour, day: Day): [Note!]
    list(filter: Filter, text: String, colour: Colour, day: Day): [Note!]
  }
`;
const operationOf = (name: string) => `
  query ${name}($filter: Filter, $text: String, $colour: Colour, $day: Day) {
    ${name}(filter: $filter, text: $text, colour: $colour, day: $day) { ...Parts }
  }`;
const operations = `${operationOf('find')} ${operationOf('list')} fragment Parts on Note { id text colour day }`;
const scalarSchemas = { Day: { type: 'string', examples: ['2026-01-01'] } };

const objectsIn = (value: unknown): object[] =>
  typeof value === 'object' && value !== null ? [value, ...Object.values(value).flatMap(objectsIn)] : [];

describe.each([
  {},
  { inputSchemaBudget: 1500 },
  { clientProfile: 'openai-strict' },
  { clientProfile: 'gemini' },
] as const)('with %j', (options) => {
  const config = { ...options, scalarSchemas };

  test.each(['generated', 'root-field'])('%s tools share no part of a JSON Schema that can be edited', async (kind) => {
    const tools =
      kind === 'generated' ? (await generate({ schema, operations, config })).tools : toolsFromSchema(schema, config);
    const endpoint = 'http://127.0.0.1:1/graphql';
    const listings: ListedTool[][] = [];
    for (const sdk of SDKS) listings.push((await connect(sdk, tools, { endpoint })).listed);
    const listed = listings.flat();
    const schemasOf = (tool: ToolDefinition) => [
      tool.inputJsonSchema,
      tool.outputJsonSchema,
      tool.wholeInputJsonSchema,
      z.toJSONSchema(tool.config.inputSchema),
      listed.filter(({ name }) => name === tool.name),
    ];
    const [find, list] = tools as [ToolDefinition, ToolDefinition];
    expect(listed).toHaveLength(4);

    const others = new Set(objectsIn(schemasOf(list)));
    expect(objectsIn(schemasOf(find)).filter((part) => others.has(part) && !Object.isFrozen(part))).toEqual([]);
    // What is a tool's own stays editable.
    expect(objectsIn(find.inputJsonSchema.properties).filter(Object.isFrozen)).toEqual([]);
  });
});
