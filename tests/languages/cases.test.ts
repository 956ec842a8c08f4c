// Each call of cases.yaml goes through the TypeScript tool, on both SDKs, and through the Python module.
import { readFileSync } from 'node:fs';
import { type AuditRecord, createRuntime, type TypedDocument } from 'graphql-codegen-mcp/runtime';
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { failure } from '../runtime/set-up.js';
import { type Generated, generate } from '../support/codegen.js';
import { connect, SDKS } from '../support/mcp.js';
import { type GeneratedPython, generatePython, type PythonProcess, runPython, startPython } from '../support/python.js';
import { bodyOf, type Call, kindOf, startApi, suites } from './cases.js';

interface Ending {
  kind: string;
  verdict: string | null;
  text: string;
  data?: Record<string, unknown> | undefined;
}

const CALL_TOOLS = readFileSync(new URL('call_tools.py', import.meta.url), 'utf8');

const VALIDATE = `
def validate(name, data):
    model = next(it for it in tools.all_mcp_tools if it.name == name).result_model
    try:
        return model.model_validate(data).model_dump(mode="json", by_alias=True, exclude_unset=True)
    except ValueError as error:
        return str(error)
answer = [validate(*it) for it in given]`;

/** An audit record has fewer words for a write than there are verdicts, and the kind tells them apart. */
function verdictOf({ write, outcome }: AuditRecord): string | null {
  if (write === 'unknown' && outcome === 'ok') return 'unconfirmed';
  return write === 'refused' && outcome !== 'rejected' ? 'not-run' : (write ?? (outcome === 'ok' ? null : 'not-run'));
}

function expectEnding(call: Call, ending: Ending, requests: { variables?: object }[]): void {
  const kind = kindOf(call);
  const { verdict = kind === 'ok' ? null : 'not-run', variables, data, lines, says = [], never = [] } = call;
  const { __note: note, ...rest } = ending.data ?? {};
  expect(ending, ending.text).toMatchObject({ kind, verdict });
  expect(requests).toHaveLength(kind === 'arguments' ? 0 : 1);
  expect(note !== undefined).toBe(verdict === 'unconfirmed');
  if (variables) expect(requests[0]?.variables).toEqual(variables);
  if (data) expect(rest).toEqual(data);
  if (lines) expect(note ?? ending.text).toBe(lines.join('\n'));
  for (const words of says) expect(ending.text).toContain(words);
  for (const words of [...never, '_mcp_']) expect(ending.text).not.toContain(words);
}

describe.each(suites)('$about', (suite) => {
  let typescript: Generated;
  let python: GeneratedPython;
  let caller: PythonProcess;
  beforeAll(async () => {
    [typescript, python] = [await generate(suite), await generatePython(suite)];
    caller = startPython(python, CALL_TOOLS);
  });
  afterAll(() => caller.stop());
  // A TypeScript tool logs what is newer than the schema.
  beforeEach(() => {
    const log = vi.spyOn(console, 'error').mockImplementation(() => {});
    return () => log.mockRestore();
  });

  const calls = suite.calls.map((call) => ({ about: `${call.tool} by ${JSON.stringify(call.root)}`, ...call }));

  test.each(calls)('$about', async (call) => {
    const { tool, arguments: args = {}, headers = {} } = call;
    const { endpoint, requests } = await startApi(suite, call);
    const inPython = await caller.ask<Ending>([tool, args, endpoint, headers]);
    const sent = requests.splice(0);
    expectEnding(call, inPython, sent);

    for (const sdk of SDKS) {
      const records: AuditRecord[] = [];
      const audit = (record: AuditRecord) => void records.push(record);
      const client = await connect(sdk, typescript.tools, { endpoint, headers, mutations: 'allow', retries: 0, audit });
      const { content, structuredContent, isError = false } = await client.call(tool, args);
      const [record] = records;
      // An SDK refuses wrong arguments itself, before any handler runs.
      const ended = record
        ? { kind: record.outcome, verdict: verdictOf(record) }
        : { kind: 'arguments', verdict: 'not-run' };
      const ending = { ...ended, text: content[0]?.text ?? '', data: structuredContent as Ending['data'] };
      expect(requests.map(({ variables }) => variables)).toEqual(sent.map(({ variables }) => variables));
      expectEnding(call, ending, requests.splice(0));
      expect(isError).toBe(ending.kind !== 'ok');
      expect(inPython.data).toEqual(ending.data);
      // The other kinds are worded by each language's validator, or by what it knows of the connection.
      if (['graphql', 'rejected'].includes(ending.kind) && !call.hasOwnAdvice) expect(inPython.text).toBe(ending.text);
    }
  });

  const writes = calls.filter(({ verdict, dropsNulls }) => verdict && !dropsNulls);

  test.each(writes)('execute gives the verdict: $about', async (call) => {
    const { endpoint } = await startApi(suite, call);
    const runtime = createRuntime({ endpoint, headers: call.headers, mutations: 'allow', retries: 0 });
    const tool = typescript.tool(call.tool);
    const executing = runtime.execute.withVerdict(tool.document as TypedDocument<object, object>);
    if (kindOf(call) === 'ok') {
      const { verdict, note, data } = await executing;
      expect(verdict).toBe(call.verdict);
      expect(data).not.toHaveProperty('__note');
      expect({ __note: note, ...data }).toEqual((await runtime.callTool(tool, {}, {})).structuredContent);
    } else {
      const effect = call.verdict === 'not-run' ? 'none' : call.verdict === 'applied' ? 'applied' : 'unknown';
      // A tool that is written by hand decides for itself what a model sees of the data.
      const message = expect.not.stringContaining('data that came');
      expect(await failure(executing)).toMatchObject({ kind: kindOf(call), verdict: call.verdict, effect, message });
    }
  });

  const judged = writes.filter((call) => kindOf(call) === 'rejected' || call.data);
  if (judged.length === 0) return;

  test("a Python result model raises for a refusal, and holds only the operation's fields", async () => {
    const given = judged.map(async (call) => {
      const query = String(typescript.tool(call.tool).document);
      return [call.tool, ((await bodyOf(suite, call, { query })) as { data: unknown }).data];
    });
    expect(runPython(python, VALIDATE, await Promise.all(given))).toEqual(
      judged.map((call) => call.data ?? expect.stringMatching(/was refused (in part )?by the API/)),
    );
  });
});
