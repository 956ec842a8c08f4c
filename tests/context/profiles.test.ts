import { describe, expect, test } from 'vitest';
import { startBackend } from '../support/backend.js';
import { generate, generateErrors, OUTPUT } from '../support/codegen.js';
import { internalsOf } from '../support/internals.js';
import type { JsonSchema } from '../support/json-schema.js';
import { connect, SDKS } from '../support/mcp.js';
import { typeCheck } from '../support/type-check.js';
import { geminiFaults, openAiStrictFaults, PROFILES } from './client-rules.js';

const project = {
  schema: `
    scalar Json
    input By @oneOf { id: ID, name: String }
    input Patch { name: String, note: String, tags: [String], parent: Patch }
    type Query { "Previews" preview(patch: Patch!, extra: Json): Int "Finds" find(by: By!): Int "Counts" count: Int }`,
  operations: `
    query preview($patch: Patch!, $extra: Json) { preview(patch: $patch, extra: $extra) }
    query find($by: By!) { find(by: $by) }
    query count @mcpTool(name: "1-count") { count }`,
};

const configFor = (clientProfile: string) => ({ clientProfile, scalarSchemas: { Json: 'z.json()' } });
const under = (clientProfile: string) => generate({ ...project, config: configFor(clientProfile) });

test('each profile gives a module that passes strict tsc', async () => {
  const files: string[] = [];
  for (const profile of PROFILES) files.push((await under(profile)).project.path(OUTPUT));
  expect(typeCheck(files)).toEqual([]);
});

test('the default schemas break the rules of both clients', async () => {
  const tool = (await under('default')).tool('Preview');
  expect(openAiStrictFaults(tool)).toContain('every key is required');
  expect(geminiFaults(tool)).toContain('no definitions or references');
});

describe('openai-strict', () => {
  async function start(sdk: (typeof SDKS)[number]) {
    const { endpoint, requests } = await startBackend(() => ({ data: { preview: 1 } }));
    return { requests, ...(await connect(sdk, (await under('openai-strict')).tools, { endpoint })) };
  }

  test.each(SDKS)('on %s, omitted and null each reach the API as they were meant', async (sdk) => {
    const { call, requests } = await start(sdk);
    const patch = { name: null, note: { __json: 'null' }, tags: ['a', null], parent: null };
    const result = await call('Preview', { patch, extra: { __json: '{"kept":null}' } });
    expect(result.structuredContent).toEqual({ preview: 1 });
    expect(requests[0]?.variables).toEqual({ patch: { note: null, tags: ['a', null] }, extra: { kept: null } });
  });

  test.each([
    [{ patch: {}, extra: { __json: '{broken' } }, 'extra.__json: expected a string that holds valid JSON'],
    [{ patch: { name: 'a', __json: '[]' } }, 'patch.__json: expected a JSON object'],
    [{ patch: { name: 'a', __json: '{"name":"b"}' } }, '"name" is given both here and beside it'],
    [{ patch: { __json: '{"name":1}' } }, 'patch.name: expected string, received number'],
    [{ patch: {}, extra: { __json: '['.repeat(9000) + ']'.repeat(9000) } }, 'nest deeper than the limit'],
    [{ patch: null }, 'patch: required'],
  ])('refuses a wrong spelling (%#)', async (args, message) => {
    const { call, requests } = await start('SDK 2');
    expect((await call('Preview', args)).content[0]?.text).toContain(message);
    expect(requests).toEqual([]);
  });

  test('warns of what it cannot express, naming the tool', async () => {
    const { log } = await under('openai-strict');
    expect(log).toMatch(/@oneOf input takes exactly one key: `Find`/);
    expect(log).not.toContain('JSON text');

    const scalarSchemas = { Json: 'z.object({ x: z.number() })' };
    const shaped = await generate({ ...project, config: { clientProfile: 'openai-strict', scalarSchemas } });
    expect(shaped.log).toMatch(/passed as JSON text: `Preview`/);
  });
});

describe('gemini', () => {
  test('writes types in place, renames, and warns of what it cannot express', async () => {
    const { tools, tool, toolNames, log } = await under('gemini');
    expect(tools.flatMap(geminiFaults)).toEqual([]);
    expect(toolNames).toContain('_1-count');
    expect(internalsOf(tool('Preview')).isInputCut).toBe(true);
    expect(tool('Preview').config).not.toHaveProperty('outputSchema');
    expect(log).toMatch(/where it recurs: `Preview`/);
    expect(log).toContain('the tool is `_1-count`');
  });

  test('says null with `nullable`, and keeps one type', async () => {
    const { properties } = (await under('gemini')).tool('Preview').inputJsonSchema as JsonSchema;
    expect(properties?.patch?.properties?.tags).toEqual({
      type: 'array',
      items: { type: 'string', nullable: true },
      nullable: true,
    });
  });

  const anyItem = {
    anyOf: [{ type: 'string', nullable: true }, { type: 'number' }, { type: 'boolean' }, { type: 'object' }],
  };

  test.each([
    [
      { type: ['string', 'number'], minimum: 1, description: 'An amount' },
      {
        anyOf: [
          { type: 'string', description: 'An amount' },
          { type: 'number', minimum: 1 },
        ],
      },
    ],
    [
      { type: ['string', 'null'], description: 'Text' },
      { type: 'string', description: 'Text' },
    ],
    [{ type: 'array' }, { type: 'array', items: anyItem }],
    [
      { type: 'array', prefixItems: [{ type: 'number' }], items: { type: 'string' } },
      { type: 'array', items: anyItem },
    ],
    [
      { type: 'array', items: { type: 'array', items: { type: ['integer', 'null'] } } },
      { type: 'array', items: { type: 'array', items: { type: 'integer', nullable: true } } },
    ],
    [{ enum: ['a', 1] }, { anyOf: [{ type: 'string', enum: ['a'] }, { type: 'number' }] }],
    [
      { oneOf: [{ const: 'a' }, { type: 'boolean' }] },
      { anyOf: [{ type: 'string', enum: ['a'] }, { type: 'boolean' }] },
    ],
    [{ allOf: [{ type: 'string' }, { minLength: 1 }] }, { type: 'string' }],
  ])('rewrites the scalar %j', async (Json, shown) => {
    const { tool } = await generate({
      schema: 'scalar Json type Query { run(value: Json!): Int }',
      operations: 'query run($value: Json!) { run(value: $value) }',
      config: { clientProfile: 'gemini', scalarSchemas: { Json } },
    });
    expect(tool('Run').inputJsonSchema.properties).toEqual({ value: shown });
    expect(geminiFaults(tool('Run'))).toEqual([]);
  });

  test('cannot list output schemas', async () => {
    const errors = await generateErrors({ ...project, config: { ...configFor('gemini'), outputSchema: true } });
    expect(JSON.stringify(errors)).toContain('lists no output schemas');
  });
});
