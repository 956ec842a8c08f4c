// The programs of docs/agents.md, and docs/testing.md's for a model, are type-checked and run, each with its framework's mock model.
import { buildSync } from 'esbuild';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { NODE_24, withProgram } from '../../../scripts/support/programs.js';
import { generate } from '../../support/codegen.js';
import type { Files } from '../../support/project.js';
import { filesOf } from '../../support/snippets.js';
import { typeCheck } from '../../support/type-check.js';
import { onLoopback, schema, searchClinicByCity, startApi } from '../api.js';
import { cover, coverAll } from '../coverage.js';

const [name, args] = ["'SearchClinicByCity'", "{ cityName: 'Lis' }"];

/** It makes these calls in one turn, and then says "done". */
const aiSdkModel = (...calls: [name: string, args: string][]) => `
  import { MockLanguageModelV3 } from 'ai/test';
  const none = { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0, text: 0, reasoning: 0 };
  const rest = { usage: { inputTokens: none, outputTokens: none }, warnings: [] };
  const call = (toolName: string, args: object) =>
    ({ type: 'tool-call', toolCallId: toolName, toolName, input: JSON.stringify(args) }) as const;
  export const model = new MockLanguageModelV3({
    doGenerate: [
      { ...rest, content: [${calls.map((it) => `call(${it})`)}], finishReason: { unified: 'tool-calls', raw: '' } },
      { ...rest, content: [{ type: 'text', text: 'done' }], finishReason: { unified: 'stop', raw: '' } },
    ],
  });`;

/** Gives what the program prints. It runs with no vendor's key or tracing switch. */
async function run(entry: string): Promise<string> {
  const outfile = `${entry}.mjs`;
  buildSync({ entryPoints: [entry], outfile, bundle: true, format: 'esm', packages: 'external' });
  return (await execa('node', [outfile], { env: { PATH: withProgram(NODE_24).PATH }, extendEnv: false })).stdout;
}

const MODELS: Files = {
  'ai-sdk.ts': aiSdkModel([name, args]),
  'openai-agents.ts': `
    import { setTraceProcessors, setTracingDisabled } from '@openai/agents';
    import { assistantMessage, functionCall, ScriptedModel } from '@openai/agents/testing';
    setTracingDisabled(true);
    setTraceProcessors([]);
    export const model = new ScriptedModel([[functionCall(${name}, ${args}, { callId: '1' })], [assistantMessage('done')]]);`,
  'langchain.ts': `
    import { AIMessage } from '@langchain/core/messages';
    import { fakeModel } from '@langchain/core/testing';
    export const model = fakeModel().respondWithTools([{ name: ${name}, args: ${args} }]).respond(new AIMessage('done'));`,
};

const { 'options.ts': options = '', ...programs } = filesOf(coverAll(({ page }) => page === 'docs/agents.md'));

test('the programs of docs/agents.md pass strict tsc, and call the API', async () => {
  const [{ project, source }, api] = await Promise.all([
    generate({ schema, operations: searchClinicByCity }),
    startApi(),
  ]);
  const entries = Object.entries(programs).map(([file, text], folder) => {
    project.write({
      [`${folder}/${file}`]: text,
      [`${folder}/model.ts`]: MODELS[file] ?? '',
      [`${folder}/options.ts`]: onLoopback(options, { 'https://api.example/graphql': api.endpoint }),
      [`${folder}/tools.ts`]: source,
    });
    return project.path(`${folder}/${file}`);
  });
  expect(typeCheck(entries)).toEqual([]);

  for (const entry of entries) await run(entry);
  expect(api.requests).toMatchObject(Object.keys(MODELS).map(() => ({ variables: { cityName: 'Lis' } })));
});

const tryModel = cover('docs/testing.md', '// try-model.mts');

test("docs/testing.md's program prints a model's calls, with the stub's answer or the lack of one", async () => {
  const { project, source } = await generate({
    schema,
    operations: 'query echo($text: String) { echo(text: $text) } mutation pay { pay { charged } }',
  });
  const model = aiSdkModel(["'Echo'", "{ text: 'Hello' }"], ["'Pay'", '{}']);
  project.write({ ...filesOf([tryModel]), 'model.ts': model, 'tools.ts': source });
  const entry = project.path('try-model.mts');
  expect(typeCheck([entry])).toEqual([]);
  const printed = await run(entry);
  expect(printed).toContain("Echo { text: 'Hello' } { echo: 'Good morning' }");
  expect(printed).toMatch(/^Pay \{\} Error: .*pay has no stub.*\ndone$/ms);
});
