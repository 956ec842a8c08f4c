import { beforeAll, describe, expect, test } from 'vitest';
import { generate, OUTPUT, PLUGIN, runCodegen } from '../support/codegen.js';
import { exportedNames } from '../support/module.js';
import { createProject } from '../support/project.js';
import { typeCheck } from '../support/type-check.js';
import { schema as librarySchema, operations, toolNames } from './library.js';

// What typescript-validation-schema writes for a recursive input does not compile, even alone.
const schema = librarySchema.replace(', or: [BookFilter!]', '');

describe('in one output with other plugins', () => {
  const validation = { 'typescript-validation-schema': { schema: 'zodv4' } };
  const operationTypes = ['McpGetBookQuery', 'McpGetBookQueryVariables', 'McpBookCardFragment'];
  const documents = ['McpGetBookDocument', 'McpBookCardFragmentDoc'];

  const outputs = [
    { plugins: ['typescript', PLUGIN], names: ['McpFormat', 'McpBookFilter', 'GetBookQuery', 'GetBookDocument'] },
    { plugins: ['typescript-operations', PLUGIN], names: [...operationTypes, 'McpFormat', 'GetBookDocument'] },
    { plugins: ['typescript-operations', 'typed-document-node', PLUGIN], names: [...operationTypes, ...documents] },
    { plugins: [PLUGIN, '@graphql-codegen/typescript-operations', 'typed-document-node'], names: documents },
    { plugins: ['typescript', validation, PLUGIN], names: ['McpFormatSchema', 'McpBookFilterSchema'] },
    { plugins: [{ add: { content: '// Generated.' } }, PLUGIN], names: ['Format', 'GetBookQuery'] },
  ];

  const generateWith = (plugins: (typeof outputs)[number]['plugins']) =>
    generate({ schema, operations, host: { generates: { [OUTPUT]: { plugins } } } });

  test.each(outputs)('names that would clash take a prefix, and tools do not: $plugins', async ({ plugins, names }) => {
    const generated = await generateWith(plugins);
    expect(exportedNames(generated.source)).toEqual(expect.arrayContaining([...names, 'GetBookToolDefinition']));
    expect(generated.toolNames.sort()).toEqual(toolNames);
    expect(generated.tool('SearchBooks').inputSchemaObject.safeParse({ filter: { format: 'CLAY' } }).success).toBe(
      false,
    );
  });

  test('the file compiles', async () => {
    const files: string[] = [];
    for (const { plugins } of outputs) files.push((await generateWith(plugins)).project.path(OUTPUT));
    // The other plugins leave unused helpers of their own.
    expect(typeCheck(files, { noUnusedLocals: false })).toEqual([]);
  });
});

describe.each([
  { preset: 'client' as const, folder: 'gql/', plugins: [], theirFile: 'graphql.ts' },
  {
    preset: 'near-operation-file' as const,
    folder: 'src/',
    plugins: ['typescript-operations'],
    theirFile: 'books.generated.ts',
  },
])('with the $preset preset', ({ preset, folder, plugins, theirFile }) => {
  const files = { 'schema.graphql': schema, 'src/books.ts': `graphql(\`${operations}\`);` };
  const sources = { schema: 'schema.graphql', documents: 'src/books.ts' };

  let alone: string;
  beforeAll(async () => {
    alone = (await generate({ schema, operations })).source;
  });

  test('it writes the same module as one more output', async () => {
    const { outputs, error } = await runCodegen(createProject(files), {
      ...sources,
      generates: { [folder]: { preset, plugins }, [OUTPUT]: { plugins: [PLUGIN] } },
    });
    expect(error).toBeNull();
    expect(Object.keys(outputs)).toContainEqual(expect.stringContaining(theirFile));
    expect(outputs[OUTPUT]).toBe(alone);
  });

  test('it names the fix when put inside', async () => {
    const { error } = await runCodegen(createProject(files), {
      ...sources,
      generates: { [folder]: { preset, plugins: [...plugins, PLUGIN] } },
    });
    expect(error?.message).toMatch(/preset.*help: .*(output|generates)/s);
  });
});
