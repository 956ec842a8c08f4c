import { basename } from 'node:path';
import { buildSchema, parse, validate } from 'graphql';
import { createRuntime, type ToolDefinition } from 'graphql-codegen-mcp/runtime';
import { beforeAll, describe, expect, test } from 'vitest';
import { contractOf, schemaIn } from '../review/contracts.js';
import { startBackend } from '../support/backend.js';
import { generate, OUTPUT } from '../support/codegen.js';
import { compileJsonSchema, type JsonSchema } from '../support/json-schema.js';
import { advertised, connect, SDKS } from '../support/mcp.js';
import { mockApi } from '../support/mock-api.js';
import type { Project } from '../support/project.js';
import { watchStderr } from '../support/stderr.js';
import { typeCheck } from '../support/type-check.js';
import { accepted, type MappingCase, mappingCases, refused, type Values } from './mapping-cases.js';

const SEEDS = Array.from({ length: 25 }, (_, seed) => seed);

const show = (value: unknown) => JSON.stringify(value);

/** A file that compiles only if the generated types take and refuse the case's values. */
function typeAssertions({ variables, result }: MappingCase, tool: ToolDefinition): string {
  const resultType = tool.name + (tool.document.operation.type === 'query' ? 'Query' : 'Mutation');
  const assertions = (type: string, { accept, refuse }: Values) => [
    ...accept.map((value) => `take<tools.${type}>(${show(value)});`),
    ...refuse.map((value) => `// @ts-expect-error\ntake<tools.${type}>(${show(value)});`),
  ];
  return [
    `import type * as tools from './tools.js';`,
    'declare function take<T>(value: T): void;',
    ...assertions(`${resultType}Variables`, variables),
    ...assertions(resultType, result),
  ].join('\n');
}

/** Each case's tool, or the error that stopped it, so that one broken case leaves the others running. */
const builds = new Map<string, { project: Project; tool: ToolDefinition } | Error>();
let typeErrors: string[];

beforeAll(async () => {
  const files: string[] = [];
  for (const mappingCase of mappingCases) {
    try {
      const { project, tools } = await generate(mappingCase);
      const [tool] = tools;
      if (!tool || tools.length > 1) throw new Error(`Expected one tool, got ${tools.length}`);
      project.write({ 'values.ts': typeAssertions(mappingCase, tool) });
      files.push(project.path(OUTPUT), project.path('values.ts'));
      builds.set(mappingCase.name, { project, tool });
    } catch (error) {
      builds.set(mappingCase.name, error as Error);
    }
  }
  typeErrors = typeCheck(files);
});

describe.each(mappingCases.map((mappingCase) => [mappingCase.name, mappingCase] as const))('%s', (name, mapping) => {
  const { variables, result } = mapping;

  function built() {
    const build = builds.get(name);
    if (!build || build instanceof Error) throw build;
    return build;
  }

  test('Zod returns good values whole and refuses bad ones', () => {
    const { inputSchemaObject, outputSchemaObject } = built().tool;
    for (const [schema, values] of [
      [inputSchemaObject, variables],
      [outputSchemaObject, result],
    ] as const) {
      for (const value of accepted(values)) {
        const { data, error } = schema.safeParse(value);
        expect.soft(data, `${show(value)} ${error?.message ?? ''}`).toEqual(value);
      }
      expect.soft(refused(values).filter((value) => schema.safeParse(value).success)).toEqual([]);
    }
  });

  test('the JSON Schemas agree', async () => {
    const { inputSchema, outputSchema } = await advertised(built().tool);
    for (const [schema, values] of [
      [inputSchema, variables],
      [schemaIn(contractOf(mapping), built().tool.name, 'output'), result],
      // The listed one also takes what a tool tolerates.
      [outputSchema, { ...result, refuse: [], refuseAtRunTime: [] }],
    ] as [JsonSchema, Values][]) {
      const isValid = compileJsonSchema(schema);
      expect
        .soft(
          accepted(values).filter((value) => !isValid(value)),
          'wrongly refused',
        )
        .toEqual([]);
      expect
        .soft(
          refused(values).filter((value) => isValid(value)),
          'wrongly accepted',
        )
        .toEqual([]);
    }
  });

  test('the types agree', () => {
    const folder = basename(built().project.directory);
    expect(typeErrors.filter((error) => error.includes(folder) || !error.includes('project-'))).toEqual([]);
  });

  test('the document means what was written, and whatever graphql-js returns for it is valid', async () => {
    const { tool } = built();
    const document = String(tool.document);
    expect(validate(buildSchema(mapping.schema), parse(document))).toEqual([]);

    const execute = mockApi(mapping.schema, mapping.scalarSamples);
    const isAdvertised = compileJsonSchema((await advertised(tool)).outputSchema);
    for (const args of accepted(variables)) {
      for (const seed of SEEDS) {
        const data = execute(mapping.operations, args, seed);
        expect(execute(document, args, seed)).toEqual(data);
        expect(tool.outputSchemaObject.safeParse(data).data, show(data)).toEqual(data);
        expect(isAdvertised(data), show(data)).toBe(true);
      }
    }
  });

  test.each(SDKS)(
    'a client of %s sends and receives good values untouched, and bad ones only as tolerated',
    async (sdk) => {
      const { tool } = built();
      const [goodArgs = {}] = variables.accept;
      let data = result.accept[0];
      const { endpoint, requests } = await startBackend(() => ({ data }));
      const options = { endpoint, mutations: 'allow' } as const;
      const { call } = await connect(sdk, [tool], options);

      for (const args of accepted(variables)) expect(await call(tool.name, args)).not.toHaveProperty('isError', true);
      expect(requests.map((request) => request.variables ?? {})).toEqual(accepted(variables));
      for (const args of refused(variables)) {
        requests.length = 0;
        const { isError = false } = await call(tool.name, args);
        const isRespelt = requests.map((sent) => tool.inputSchemaObject.safeParse(sent.variables).success);
        expect(isRespelt, show(args)).toEqual(isError ? [] : [true]);
      }

      for (data of accepted(result)) expect((await call(tool.name, goodArgs)).structuredContent).toEqual(data);
      const stderr = watchStderr();
      for (data of refused(result)) {
        stderr.mockClear();
        // Each runtime logs a drift once.
        const { isError, structuredContent } = await (await connect(sdk, [tool], options)).call(tool.name, goodArgs);
        const isFilledIn = tool.outputSchemaObject.safeParse(structuredContent).success;
        expect(isError || isFilledIn || stderr.mock.calls.length > 0, show(data)).toBe(true);
        await expect(createRuntime(options).execute(tool.document, goodArgs as never), show(data)).rejects.toThrow();
      }
    },
  );
});
