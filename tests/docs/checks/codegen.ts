// The configs and operations go through the real host, and the Python snippet runs on what it writes.
import { execa } from 'execa';
import { parse as parseGraphQL } from 'graphql';
import { expect, test } from 'vitest';
import { pythonTools } from '../../../scripts/support/python.js';
import { generate, runCodegen } from '../../support/codegen.js';
import { parseDiagnostics } from '../../support/diagnostics.js';
import { createProject } from '../../support/project.js';
import { type Snippet, snippet } from '../../support/snippets.js';
import { schema, searchClinicByCity, startApi } from '../api.js';
import { configs, hostConfigOf } from '../configs.js';
import { cover, coverAll } from '../coverage.js';

/** The operations that a config needs if it has this text. */
const OPERATIONS = {
  errorsAt: `
    # Pay
    mutation pay { pay { charged } }
    # Look at a payment
    mutation check { pay { problems } }
    # Retry an import
    mutation retryImport { retryImport { problems } }`,
  myAppointments: `
    # List my appointments
    query myAppointments($email: String!) { appointments(email: $email) { id } }`,
  searchOrders: `
    # Search orders
    query searchOrders($first: Int! = 20, $archived: Boolean) { orders(first: $first, archived: $archived) }`,
  'include: marked': `
    # Echo
    query echo @mcpTool { echo }`,
};

async function generateWith(config: Snippet) {
  const needed = Object.entries(OPERATIONS).flatMap(([text, operation]) =>
    config.text.includes(text) ? operation : [],
  );
  const operations = [searchClinicByCity, ...needed].join('\n');
  const project = createProject({ 'schema.graphql': schema, 'operations/all.graphql': operations });
  return { project, ...(await runCodegen(project, hostConfigOf(config))) };
}

test.for(configs)('the config at $place writes each output with no warning', async (config) => {
  const { outputs, error, log } = await generateWith(config);
  expect(error).toBeNull();
  expect(parseDiagnostics(log, 'warning')).toEqual([]);
  expect(Object.keys(outputs).sort()).toEqual(Object.keys(hostConfigOf(config).generates).sort());
});

test.for(coverAll(({ language, page }) => language === 'graphql' && page !== 'docs/existing-app.md'))(
  'each operation at $place is a tool',
  async ({ text }) => {
    const { tools, warnings } = await generate({ schema, operations: text });
    expect(tools).toHaveLength(parseGraphQL(text).definitions.filter((it) => 'operation' in it).length);
    // The shortest examples leave descriptions out.
    expect(warnings.filter(({ text }) => !text.includes('no description'))).toEqual([]);
  },
);

const python = cover('docs/python.md', 'model_validate');

test('the Python snippet builds a request and reads its answer', async () => {
  const { project, outputs } = await generateWith(snippet('docs/python.md', 'clinic_graphql.py'));
  const { endpoint, requests } = await startApi();
  const post = `response = json.load(urlopen(Request("${endpoint}", json.dumps(body).encode())))`;
  const script = [
    'import json; from urllib.request import Request, urlopen',
    python.text.replace(/^# POST.*/m, post),
    'print(len(result.search_clinic.elems))',
  ];
  project.write({ ...outputs, 'main.py': script.join('\n') });

  const options = { cwd: project.directory, env: { no_proxy: '*' } };
  expect(await execa(pythonTools().python, ['-W', 'error', 'main.py'], options)).toMatchObject({ stdout: '2' });
  expect(requests).toMatchObject([{ variables: { cityName: 'Lis' } }]);
});

const pythonTool = cover('docs/python.md', 'read_response');

test('the Python snippet calls a tool', async () => {
  const { project, outputs } = await generateWith(snippet('docs/python.md', 'clinic_graphql.py'));
  const { endpoint } = await startApi();
  const calls = ['{"cityName": "Lis"}', '{}'].map((args) => `print(call(${args}, "${endpoint}", {}))`);
  project.write({ ...outputs, 'main.py': [pythonTool.text, ...calls].join('\n') });

  const options = { cwd: project.directory, env: { no_proxy: '*' } };
  const { stdout } = await execa(pythonTools().python, ['-W', 'error', 'main.py'], options);
  expect(stdout).toMatch(/^\{'searchClinic'.*\nInvalid arguments.*\n- cityName/);
});
