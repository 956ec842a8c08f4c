// What holds for every output of the plugin, through the real command.
import { Kind, parse, visit } from 'graphql';
import { expect, test } from 'vitest';
import { run } from '../cli/command.js';
import { hostileTexts } from '../plugin/hostile-texts.js';
import { runCodegenCli } from '../support/cli.js';
import { PLUGIN, runCodegen } from '../support/codegen.js';
import { internalsOf } from '../support/internals.js';
import { importModule } from '../support/module.js';
import { createProject, type Files } from '../support/project.js';
import { runPython } from '../support/python.js';

const EMITS = {
  'tools.ts': 'typescript',
  'tools.json': 'manifest',
  'tools.py': 'pydantic',
  'contract.json': 'contract',
  'report.html': 'report',
  'persisted.json': 'persisted-documents',
  'apollo.json': 'apollo-manifest',
  'permissions.json': 'dataspace-permissions',
};
const generates = Object.fromEntries(
  Object.entries(EMITS).map(([file, emit]) => [file, { plugins: [PLUGIN], config: { emit } }]),
);

const SOURCES: Files = {
  'codegen.yml': `schema: schema.graphql
documents: [operations.graphql, tagged.ts]
config:
  tools:
    tagged:
      description: |
        Counts books.
        All of them.
generates: ${JSON.stringify(generates)}
`,
  'schema.graphql': `"""
Which books.

  Поиск 📚
"""
input Filter { text: String = """one
two""" }
type Query { count(filter: Filter, text: String): Int }
# The end
`,
  'operations.graphql': `# Finds books
# by their text.
query find(
  $filter: Filter # What to match
) {
  count(filter: $filter, text: """
    first
      second
  """)
}
# The end
`,
  'tagged.ts': 'export const tagged = gql`\n  query tagged {\n    count(text: """a\n    b""")\n  }\n`;\n',
};

const asSaved = (text: string) => `\uFEFF${text.trimEnd().replaceAll('\n', '\r\n')}`;

test('a BOM, CRLF, no last newline and a folder with spaces and accents change no byte', async () => {
  const folder = 'Mes requêtes (cafe\u0301) 100%';
  const clean = createProject(SOURCES);
  const saved = createProject(
    Object.fromEntries(Object.entries(SOURCES).map(([file, text]) => [`${folder}/${file}`, asSaved(text)])),
  );
  const directory = saved.path(folder);
  const runs = await Promise.all([runCodegenCli(clean), runCodegenCli({ ...saved, directory })]);
  expect(runs).toMatchObject([{ status: 0 }, { status: 0 }]);
  expect(clean.read('tools.ts')).toMatch(/Поиск 📚.*Counts books/s);
  for (const file of Object.keys(EMITS)) expect(saved.read(`${folder}/${file}`), file).toBe(clean.read(file));

  saved.write({ [`${folder}/contract.json`]: asSaved(clean.read('contract.json')) });
  const compared = await run(directory, ['diff', clean.path('contract.json'), 'contract.json']);
  expect(compared).toMatchObject({ exitCode: 0, stdout: 'No changes.' });
});

function stringsIn(document: string): string[] {
  const strings: string[] = [];
  visit(parse(document), { [Kind.STRING]: ({ value }) => void strings.push(value) });
  return strings;
}

test('hostile descriptions, names and strings stay text', async () => {
  const text = `${hostileTexts.join(' ')} <img src=x> <!-- end`;
  const literal = JSON.stringify(text);
  const project = createProject({
    'schema.graphql': `${literal} scalar eval  ${literal} enum class { ${literal} None import constructor }
      ${literal} input Object { ${literal} await: class, lambda: eval, toString: String = ${literal} }
      type Query { ${literal} delete(new: Object, def: String, in: String, of: String): class @deprecated(reason: ${literal}) }`,
    'operations.graphql': `query function($self: Object, $fixed: String, $bound: String)
      @mcpTool(checkSelects: [{ conditionValue: "true", description: ${literal} }]) { ...z }
      fragment z on Query { constructor: delete(new: $self, def: ${literal}, in: $fixed, of: $bound) }`,
  });
  const variables = { self: { description: text }, fixed: { value: text }, bound: { from: { claim: text } } };
  const settings = { title: text, description: text, meta: { [text]: text }, variables };
  const scalarSchemas = { eval: { description: text, enum: [text, { [text]: text }] } };
  const { outputs, error } = await runCodegen(project, {
    schema: 'schema.graphql',
    documents: 'operations.graphql',
    config: { tools: { function: settings }, scalarSchemas, describeOutput: true, inputSchemaBudget: 100_000 },
    generates,
  });
  expect(error).toBeNull();
  project.write(outputs);
  const json = (file: string) => JSON.parse(project.read(file));

  const { tool } = await importModule(project.path('tools.ts'));
  const { config, document, readArguments } = internalsOf(tool('Function'));
  expect(document.operation.bindings.map(({ from }) => from)).toEqual([{ value: text }, { claim: text }]);
  expect([text, 'other'].map((lambda) => readArguments({ self: { lambda } }).problems.length)).toEqual([0, 1]);
  const script = 'tool = tools.all_mcp_tools[0]\nanswer = [tool.description, tool.document]';
  const [description, body] = runPython<[string, string]>({ project, source: '', log: '' }, script);
  const [permission] = json('permissions.json');
  const texts = [config.description, description, json('contract.json').tools.Function.description];
  expect([...texts, permission.checkSelects[0].description]).toEqual(Array(4).fill(text));

  const persisted = Object.values<string>(json('persisted.json'));
  const documents = [String(document), body, ...persisted, json('apollo.json').operations[0].body, permission.body];
  expect(documents.map(stringsIn)).toEqual(Array(5).fill([text]));

  // tests/report/page.test.ts opens such a page in a browser.
  expect(project.read('report.html')).toContain('&lt;img src=x');
  expect(project.read('report.html')).not.toMatch(/<img src=x|<!-- end/);
});
