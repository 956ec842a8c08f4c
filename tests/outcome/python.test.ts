import { expect, test } from 'vitest';
import { generatePython, runPython } from '../support/python.js';
import { answer, failures, operations, schema, successes } from './shop.js';

const generated = await generatePython({ schema, operations });
const documents = runPython<Record<string, string>>(
  generated,
  'answer = {it.name: it.document for it in tools.all_mcp_tools}',
);

const READ = `
def read(how, name, body):
    try:
        return how(next(it for it in tools.all_mcp_tools if it.name == name), body)
    except ValueError as error:
        return {"kind": getattr(error, "kind", None), "text": str(error)}
def by_model(tool, body):
    return tool.result_model.model_validate(body["data"]).model_dump(mode="json", by_alias=True, exclude_unset=True)
answer = [[read(how, *call) for how in (tools.ToolDefinition.read_response, by_model)] for call in given]
`;

async function read(calls: [tool: string, root: object, ...unknown[]][]) {
  const given = await Promise.all(
    calls.map(async ([name, root]) => [name, await answer(documents[name] as string, root)]),
  );
  return runPython<{ kind: string; text: string }[][]>(generated, READ, given);
}

test('a success holds what the operation selects, by the tool and by its model', async () => {
  expect(await read(successes)).toEqual(successes.map(([, , data]) => [data, data]));
});

test('a failure has the kind, the messages and the effects that it has in TypeScript', async () => {
  const answers = await read(failures.map(({ tool, root }) => [tool, root]));
  for (const [index, { about, kind, lines }] of failures.entries()) {
    const [byTool, byModel] = answers[index] ?? [];
    const said = /Sold out|Already shipped|The van has left|Out of order/.exec(lines.join())?.[0];
    expect(byTool, about).toEqual({ kind, text: expect.stringContaining(said as string) });
    expect(
      byTool?.text
        .split('\n')
        .filter((line) => !line.startsWith('- '))
        .slice(1),
      about,
    ).toEqual(lines.slice(2));
    if (kind === 'rejected') expect(byModel?.text, about).toContain(said);
  }
});

test.each([
  [408, null, true],
  [200, { errors: [{ message: 'No\n    at run (/srv/app.js:1:1)' }] }, false],
])('with HTTP %d and %j, it may have been applied: %s', (status, body, isUnsure) => {
  const script = `
try:
    tools.PlaceToolDefinition.read_response(*given)
except tools.OperationError as error:
    answer = str(error)`;
  const text = runPython<string>(generated, script, [body, status]);
  expect(text.includes('may have been applied')).toBe(isUnsure);
  expect(text).not.toContain('/srv');
});

test('a member that is newer than the schema is no success', async () => {
  const module = await generatePython({
    schema: `type Paid { id: ID! } type CardError { message: String! } union Payment = Paid | CardError
      type Query { a: Int } type Mutation { pay: Payment! }`,
    operations: 'mutation pay { pay { ... on Paid { id } } }',
  });
  const given = ['QuotaError', 'Paid'].map((name) => ['Pay', { data: { pay: { _mcp_typename: name, id: '1' } } }]);
  const failure = { kind: 'result', text: expect.stringMatching(/QuotaError.*may have been applied/s) };
  expect(runPython(module, READ, given)).toEqual([
    [failure, expect.objectContaining({ text: failure.text })],
    Array(2).fill({ pay: { id: '1' } }),
  ]);
});
