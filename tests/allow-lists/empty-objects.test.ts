// An optional filter of PostGraphile's whose variables are all absent is cut from a query, and the allow-lists have each such text.
import { buildSchema, parse, print, validate } from 'graphql';
import { toolsFromManifest } from 'graphql-codegen-mcp/manifest';
import { createRuntime, type ToolDefinition, type TypedDocument } from 'graphql-codegen-mcp/runtime';
import { describe, expect, test } from 'vitest';
import { generate, OUTPUT, PLUGIN } from '../support/codegen.js';
import { generatePython, runPython } from '../support/python.js';
import { typeCheck } from '../support/type-check.js';

const schema = `
  scalar Json
  input Text { equalTo: String, in: [String] }
  input Filter { a: Text, b: Text, owner: Filter, and: [Filter!], or: [Filter!], not: Filter, extra: Json, other: Other, renamed: Renamed }
  input Other { eq: String }
  "A filter to be used against String fields. All fields are combined with a logical ‘and.’" input Renamed { eq: String }
  input Options { take: Int = 10, filter: Filter }
  input Patch { title: String }
  type Query {
    rows(filter: Filter, note: String): Int
    must(filter: Filter!): Int
    usual(filter: Filter = { a: { equalTo: "open" } }): Int
    page(options: Options): Int
  }
  type Mutation { update(where: Filter, patch: Patch): Int }`;

const [A, B, ME] = ['a: { equalTo: $a }', 'b: { equalTo: $b }', 'owner: { a: { equalTo: $me } }'];

/** A selection, and what is sent of it with no variables and with only `$a`. By default that is the same as before. */
const CASES: Record<string, [written: string, withNone?: string | undefined, withA?: string]> = {
  Plain: [`rows(filter: { ${A}, ${B} })`, 'rows', `rows(filter: { ${A} })`],
  Nested: [`rows(note: "😀", filter: { owner: { ${A} } })`, 'rows(note: "😀")'],
  Reused: [`rows(filter: { ${A} }, note: $a)`, 'rows(note: $a)'],
  Constant: [`rows(filter: { ${A}, b: { equalTo: "x" } })`, 'rows(filter: { b: { equalTo: "x" } })'],
  Bound: [`rows(filter: { ${ME}, ${A} })`, `rows(filter: { ${ME} })`],
  And: [`rows(filter: { and: [{ ${B} }, { ${A} }] })`, 'rows', `rows(filter: { and: [{ ${A} }] })`],
  WholeOr: [`rows(filter: { or: [{ ${A} }, { ${B} }] })`, 'rows', `rows(filter: { or: [{ ${A} }] })`],
  PartOfOr: [`rows(filter: { or: [{ ${ME} }, { ${A} }] })`, `rows(filter: { or: [{ ${ME} }] })`],
  Not: [`rows(filter: { not: { ${A} } })`, 'rows'],
  PartOfNot: [`rows(filter: { not: { ${A}, ${B} } })`, 'rows', `rows(filter: { not: { ${A} } })`],
  OtherNot: ['rows(filter: { not: { other: { eq: $a } }, or: [{ other: { eq: $a } }] })'],
  ListItem: ['rows(filter: { a: { in: [$a] } })'],
  OtherApi: ['rows(filter: { other: { eq: $a } })'],
  Renamed: ['rows(filter: { renamed: { eq: $a } })', 'rows'],
  Scalar: ['rows(filter: { extra: { key: $a } })'],
  Defaulted: ['rows(filter: { a: { equalTo: $usual } })'],
  Required: [`must(filter: { ${A} })`, 'must(filter: {})'],
  ArgumentDefault: [`usual(filter: { ${A} })`, 'usual(filter: {})'],
  FieldDefault: [`page(options: { filter: { ${A} } })`, 'page(options: {})'],
  Write: [`update(where: { ${A} }, patch: { title: $b })`],
};

const DECLARED = { a: 'String', b: 'String', me: 'String', usual: 'String = "x"' };

function operation(name: string, selection: string, mark = ''): string {
  const used = Object.entries(DECLARED).filter(([key]) => selection.includes(`$${key}`));
  const variables = used.map(([key, type]) => `$${key}: ${type} ${key === 'me' ? mark : ''}`).join(' ');
  return `${name === 'Write' ? 'mutation' : 'query'} ${name}${variables && `(${variables})`} { ${selection} }`;
}

const operations = Object.entries(CASES)
  .map(([name, [written]]) => `"${name}." ${operation(name, written, '@mcpToolVariable(value: "ann")')}`)
  .concat(`"Spread." query Spread($a: String) { ...Rows } fragment Rows on Query { rows(filter: { ${A} }) }`)
  .join('\n');

const emitting = (emit: string) => ({ plugins: [PLUGIN], config: { emit } });
const config = { scalarSchemas: { Json: 'z.json()' } };
const generates = {
  [OUTPUT]: { plugins: [PLUGIN] },
  'tools.json': emitting('manifest'),
  'documents.json': emitting('persisted-documents'),
  'apollo.json': emitting('apollo-manifest'),
};
const { tool, project, warnings } = await generate({ schema, operations, host: { config, generates } });
const read = (file: string) => JSON.parse(project.read(file));

async function bodyOf(definition: ToolDefinition, args: Record<string, unknown>, options: object = {}) {
  const bodies: { query: string; documentId: string }[] = [];
  const fetch = async (_url: unknown, init?: RequestInit) => {
    bodies.push(JSON.parse(String(init?.body)));
    return Response.json({ data: { rows: 1, must: 1, usual: 1, page: 1, update: 1 } });
  };
  const runtime = createRuntime({ endpoint: 'http://127.0.0.1/graphql', fetch, mutations: 'allow', ...options });
  await runtime.callTool(definition, args, {});
  await runtime.execute(definition.document as TypedDocument<object, object>, args);
  expect(bodies[1]).toEqual(bodies[0]);
  return bodies[0] as (typeof bodies)[0];
}

const calls = Object.entries(CASES).flatMap(([name, [written, withNone = written, withA = written]]) => [
  { name, args: {}, sent: withNone },
  ...(written.includes('$a') ? [{ name, args: { a: 'x' }, sent: withA }] : []),
]);

describe('what is sent', () => {
  test.each(calls)('$name with $args is valid, and in the allow-lists', async ({ name, args, sent }) => {
    const { query } = await bodyOf(tool(name), args);
    expect(print(parse(query))).toBe(print(parse(operation(name, sent))));
    expect(validate(buildSchema(schema), parse(query))).toEqual([]);

    const { documentId } = await bodyOf(tool(name), args, { persistedDocuments: 'documentId' });
    expect(read('documents.json')[documentId]).toBe(query);
    expect(read('apollo.json').operations).toContainEqual(expect.objectContaining({ name, body: query }));
    const listed = toolsFromManifest(read('tools.json')).find((it) => it.name === name) as ToolDefinition;
    expect((await bodyOf(listed, args)).query).toBe(query);
  });

  test('is the same in Python, where a bound variable must have been added', async () => {
    const script = `
by_name = {it.name: it for it in tools.all_mcp_tools}
answer = [by_name[call["name"]].document_for({"me": "ann", **call["args"]}) for call in given]
try:
    by_name["Bound"].document_for({})
except ValueError as error:
    answer.append(str(error))`;
    const sent = await Promise.all(calls.map(async ({ name, args }) => (await bodyOf(tool(name), args)).query));
    expect(runPython(await generatePython({ schema, operations, config }), script, calls)).toEqual([
      ...sent,
      expect.stringContaining('needs $me'),
    ]);
  });

  test('is cut in a fragment too, and runs on a schema in this process', async () => {
    const executable = buildSchema(schema);
    const rows = executable.getQueryType()?.getFields().rows as { resolve?: unknown };
    rows.resolve = (_: unknown, args: object) => Object.keys(args).length;
    const runtime = createRuntime({ schema: executable });
    const count = async (args: object) => (await runtime.callTool(tool('Spread'), { ...args }, {})).structuredContent;
    expect([await count({}), await count({ a: 'x' }), await count({ a: null })]).toEqual(
      [0, 1, 1].map((rows) => ({ rows })),
    );
  });

  test('leaves the exported document as it is written', () => {
    expect(print(parse(String(tool('Plain').document)))).toBe(print(parse(operation('Plain', CASES.Plain?.[0] ?? ''))));
    expect(Object.values(read('documents.json'))).toContain(String(tool('Plain').document));
    expect(warnings).toEqual([]);
    expect(typeCheck([project.path(OUTPUT)])).toEqual([]);
  });
});

describe('an allow-list that cannot have each text', () => {
  const listing = (emit: string, text: string) =>
    generate({
      schema,
      operations: text,
      host: { generates: { [OUTPUT]: { plugins: [PLUGIN] }, 'list.json': emitting(emit) } },
    });
  const advice = { text: expect.stringMatching(/`Find`.*will refuse[\s\S]*`filter: \$filter`/) };

  test('warns, if they are too many', async () => {
    const names = Array.from({ length: 11 }, (_, index) => `$v${index}`);
    const items = names.map((name) => `{ a: { equalTo: ${name} } }`);
    const text = `"Finds." query Find(${names.map((name) => `${name}: String`)}) { rows(filter: { and: [${items}] }) }`;
    expect((await listing('persisted-documents', text)).warnings).toMatchObject([advice]);
  });
});
