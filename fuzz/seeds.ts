// The first inputs of each target, made from the projects that the tests use.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { GraphQLNamedType } from 'graphql';
import { buildSchema, getNamedType, isInterfaceType, isObjectType, isUnionType, parse } from 'graphql';
import { type McpPluginConfig, plugin } from 'graphql-codegen-mcp';
import { root } from '../scripts/support/paths.js';
import { hostileTexts } from '../tests/plugin/hostile-texts.js';
import { mappingCases } from '../tests/plugin/mapping-cases.js';

interface Project {
  schema: string;
  operations: string;
  config?: Record<string, unknown>;
}

const EMITS = 7;
const PROFILES = 3;
const read = (...path: string[]) => readFileSync(join(root, ...path), 'utf8');
const input = (...parts: (string | object)[]) =>
  parts.map((part) => (typeof part === 'string' ? part : JSON.stringify(part))).join('\0');

const fixtures: Project[] = readdirSync(join(root, 'crate/tests/fixtures')).map((name) => ({
  schema: read('crate/tests/fixtures', name, 'schema.graphql'),
  operations: read('crate/tests/fixtures', name, 'operations.graphql'),
  config: JSON.parse(read('crate/tests/fixtures', name, 'config.json')),
}));

/** The text in each place that takes any text, with the marker of src/marker.rs after every word. */
function hostileProject(hostile: string): Project {
  const text = `${hostile.replaceAll(' ', '§ ')} <§`;
  const quoted = JSON.stringify(text);
  const tool = {
    title: text,
    meta: { [text]: text },
    scopes: ['read'],
    errorsAt: ['a.errors'],
    checkSelects: [{ conditionValue: 'true', description: text }],
    variables: { n: { minimum: 1, maximum: 9 }, c: { from: { claim: text } }, f: { value: text } },
  };
  return {
    schema: `${quoted} scalar S enum E { ${quoted} A B @deprecated(reason: ${quoted}) }
      input I { ${quoted} s: S, t: String = ${quoted}, i: [I!] } type T { ${quoted} e: E, errors: [T!] }
      type Query { a(i: I, n: Int, s: [String]): T }`,
    operations: `query q($i: I = { t: ${quoted} }, $n: Int, $c: String, $f: String)
      @mcpTool(description: ${quoted}) { a(i: $i, n: $n, s: [$c, $f, ${quoted}]) { e errors { e } } }`,
    config: { describeOutput: true, scalarSchemas: { S: { enum: [text], description: text } }, tools: { q: tool } },
  };
}

const hostileProjects = hostileTexts.map(hostileProject);

function generateSeeds(): string[] {
  return [...fixtures, ...mappingCases, ...hostileProjects].flatMap(({ schema, operations, config }, index) =>
    Array.from({ length: EMITS }, (_, emit) => {
      const extras = [{}, { inputSchemaBudget: 512 }, { futureProof: true }, { documentMode: 'documentNode' }];
      const choice = String.fromCharCode(emit, (index + emit) % PROFILES);
      return choice + input({ ...extras[(index + emit) % extras.length], ...config }, operations, schema);
    }),
  );
}

/** Each contract against itself and against its neighbour, with one name for all tools so that they are compared. */
function diffSeeds(): string[] {
  const contracts = [...mappingCases, ...hostileProjects].map(({ schema, operations, config }) => {
    const options = { ...config, emit: 'contract' } as McpPluginConfig;
    const contract = JSON.parse(plugin(buildSchema(schema), [{ document: parse(operations) }], options));
    return { ...contract, tools: { Tool: Object.values(contract.tools)[0] } };
  });
  return contracts.flatMap((it, index) => [input(it, it), input(it, contracts.at(index - 1))]);
}

function rootFieldsSeeds(): string[] {
  const schema = buildSchema(read('fuzz/awkward.graphql'));
  const stepsFrom = (type: GraphQLNamedType): [string, GraphQLNamedType][] => [
    ...(isUnionType(type) || isInterfaceType(type) ? schema.getPossibleTypes(type) : []).map(
      (member): [string, GraphQLNamedType] => [member.name, member],
    ),
    ...Object.values(isObjectType(type) || isInterfaceType(type) ? type.getFields() : {}).map(
      (field): [string, GraphQLNamedType] => [field.name, getNamedType(field.type)],
    ),
  ];
  const roots = ['Query', 'Mutation', 'ShelfQuery', 'ShelfMutations'].flatMap((name) =>
    stepsFrom(schema.getType(name) as GraphQLNamedType),
  );
  const config = { inputSchemaBudget: 512, scalarSchemas: { Long: { type: 'number' }, JSON: {} } };
  return [
    ...['default', 'openai-strict', 'gemini'].map((clientProfile) =>
      input({ ...config, clientProfile }, { include: ['*o*', 'Mutation.*'], exclude: ['count'] }, '', ''),
    ),
    ...roots.flatMap(([field, type]) =>
      stepsFrom(type).flatMap(([step, next]) =>
        [`${step}.*`, ...stepsFrom(next).map(([last]) => `${step}.${last}\n${step}`)].map((paths) =>
          input({}, {}, field, paths),
        ),
      ),
    ),
  ];
}

export const seeds: Record<string, () => string[]> = {
  generate: generateSeeds,
  diff: diffSeeds,
  root_fields: rootFieldsSeeds,
};
