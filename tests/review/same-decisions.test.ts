// The engine writes the contract and the report, and the runtime prints what is listed from a module's shapes.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { corpus } from '../../scripts/support/paths.js';
import { mappingCases } from '../plugin/mapping-cases.js';
import { generate, type Input, OUTPUT, PLUGIN } from '../support/codegen.js';
import { affordableCorpora, corpusSchema } from '../support/corpus.js';
import type { JsonSchema } from '../support/json-schema.js';
import { connect } from '../support/mcp.js';

const generates = {
  [OUTPUT]: { plugins: [PLUGIN] },
  'contract.json': { plugins: [PLUGIN], config: { emit: 'contract' } },
  'report.html': { plugins: [PLUGIN], config: { emit: 'report' } },
};

/** Each place of a result with its JSON type and its names. A contract closes those names, and a listing does not. */
function leavesOf(root: JsonSchema): string[] {
  const leaves = new Set<string>();
  // biome-ignore lint/suspicious/noExplicitAny: it walks JSON.
  function visit(schema: any, path: string): void {
    if (schema.$ref) visit(Object(root.$defs)[schema.$ref.split('/').pop()], path);
    for (const part of [...(schema.allOf ?? []), ...(schema.anyOf ?? [])]) visit(part, path);
    for (const [key, inner] of Object.entries(schema.properties ?? {})) visit(inner, `${path}.${key}`);
    if (schema.items) visit(schema.items, `${path}[]`);
    const names = schema.enum ?? schema.examples ?? ('const' in schema ? [schema.const] : []);
    // A listing has only the first of a long enum's values.
    for (const name of names.length > 80 ? names.slice(0, 12) : names) leaves.add(`${path} = ${JSON.stringify(name)}`);
    if (names.length === 0 && schema.type && schema.type !== 'object') leaves.add(`${path}: ${schema.type}`);
  }
  visit(root, '');
  return [...leaves].sort();
}

/** A contract refers to an argument's type, where a listing writes it out. */
function inPlace({ properties = {}, ...root }: JsonSchema, $defs: Record<string, JsonSchema>): JsonSchema {
  function place({ $ref, anyOf, ...rest }: JsonSchema): JsonSchema {
    if (Array.isArray(anyOf)) return { ...rest, anyOf: anyOf.map(place) };
    const type = typeof $ref === 'string' ? $defs[$ref.replace('#/$defs/', '')] : {};
    const description = [rest.description, type?.description].filter(Boolean).join('\n') || undefined;
    return { ...rest, ...type, description };
  }
  return { ...root, properties: Object.fromEntries(Object.entries(properties).map(([key, it]) => [key, place(it)])) };
}

async function expectAgreement({ config, host, ...input }: Input): Promise<void> {
  const { project, tools } = await generate({ ...input, host: { ...host, config: { ...config }, generates } });
  const { listed } = await connect('SDK 2', tools, { endpoint: 'http://127.0.0.1/graphql' });
  const inReport = project.read('report.html').matchAll(/<script type="application\/json">(.*?)<\/script>/gs);
  const byName = (all: { name: string }[]) => Object.fromEntries(all.map((tool) => [tool.name, tool]));
  expect(byName(Array.from(inReport, ([, json = '']) => JSON.parse(json)))).toEqual(byName(listed));

  const { tools: contract, $defs } = JSON.parse(project.read('contract.json'));
  expect(Object.keys(contract).sort()).toEqual(tools.map(({ name }) => name).sort());
  for (const { name, wholeInputJsonSchema, outputJsonSchema = {} } of tools) {
    const { $defs: reached = {}, ...input } = wholeInputJsonSchema;
    expect(inPlace(contract[name].inputSchema, $defs), name).toEqual(input);
    for (const [type, schema] of Object.entries(reached as object)) expect($defs[type], type).toEqual(schema);
    const exact = leavesOf({ ...contract[name].outputSchema, $defs });
    // A listing refers to a fragment, which names all of its type's members, also those that cannot come at this place.
    const isHere = (leaf: string) => !leaf.includes('.__typename = ') || exact.includes(leaf);
    expect(exact, name).toEqual(leavesOf(outputJsonSchema).filter(isHere));
  }
}

describe('the contract, the report and the listed schemas agree', () => {
  test.each(mappingCases)('in $name', ({ schema, operations, config }) =>
    expectAgreement({ schema, operations, config: { ...config, describeOutput: true } }),
  );

  test.each(mappingCases.slice(0, 8))('in $name, with projection', ({ schema, operations, config }) =>
    expectAgreement({ schema, operations, config: { ...config, projection: true } }),
  );

  test.each([4600, 512, false])('for a long enum under a budget of %s', (inputSchemaBudget) =>
    expectAgreement({
      schema: `
        "Where" enum Code { ${Array.from({ length: 81 }, (_, n) => `"Place ${n}" C${n}`).join(' ')} }
        input Where { "Any of these" in: [Code!] ${Array.from({ length: 8 }, (_, n) => `key${n}: ID`).join(' ')} }
        type Query { code(is: Code!, where: Where): Code }`,
      operations: `
        query one($is: Code!) { code(is: $is) }
        query two($is: Code!, $where: Where) { code(is: $is, where: $where) }`,
      config: { inputSchemaBudget },
    }),
  );

  test.each(affordableCorpora)('in %s', (name) =>
    expectAgreement({
      schema: '',
      operations: {},
      config: { skipDocumentsValidation: true },
      host: { schema: corpusSchema(name), documents: join(corpus, name, 'operations/**/*.graphql') },
    }),
  );
});
