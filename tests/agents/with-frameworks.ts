// The tests that load the frameworks. doors.test.ts runs them on a Node that is new enough.
import { fakeModel } from '@langchain/core/testing';
import { Command, MemorySaver, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { ToolNode } from '@langchain/langgraph/prebuilt';
import { Agent, RunContext, Runner, RunState, toolNamespace } from '@openai/agents';
import { assistantMessage, functionCall, ScriptedModel } from '@openai/agents/testing';
import { generateText, type ModelMessage, simulateReadableStream, stepCountIs, streamText } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { buildSchema } from 'graphql';
import { type AgentOptions, aiSdkTools, langChainTools, openAiAgentsTools } from 'graphql-codegen-mcp/agents';
import { explorerTools, toolsFromSchema } from 'graphql-codegen-mcp/explore';
import type { AuditRecord } from 'graphql-codegen-mcp/runtime';
import { AIMessage, createAgent } from 'langchain';
import { describe, expect, test } from 'vitest';
import { replyJson, startApi } from '../runtime/scripted-api.js';
import { notes, startNotesApi } from '../server/notes.js';
import { eventually } from '../server/servers.js';
import { aiSdkReplies, classes, FRAMEWORKS, heardIn, langChainModel } from './frameworks.js';

async function setUp(given: Partial<AgentOptions> = {}) {
  const api = await startNotesApi();
  const records: AuditRecord[] = [];
  const audit = (record: AuditRecord) => void records.push(record);
  const options = { tools: notes.tools, endpoint: api.endpoint, audit, ...given } as AgentOptions;
  return { api, records, options, sent: () => api.requests.map(({ variables }) => variables) };
}

const failed = (text: string) => ({ isError: true, text: expect.stringContaining(text) });
const gave = (data: object) => ({ isError: false, text: JSON.stringify(data) });
const add = { name: 'Add', args: { text: 'milk' } };
const CONFIRMING = { mutations: 'allow', confirm: true } as const;
const CANNOT_ASK = failed('cannot be asked for here');

describe.each(Object.entries(FRAMEWORKS))('on %s', (_name, run) => {
  test('the model is offered what the policy and the scopes allow, and gets the data', async () => {
    const { options, records } = await setUp({ mutations: ['Add'] });
    const { offered, heard } = await run({ options, name: 'Echo', args: { text: 'hi' } });
    expect(Object.keys(offered).sort()).toEqual(['Add', 'Echo', 'Mine']);
    expect(offered.Add).toEqual(notes.tool('Add').inputJsonSchema);
    expect(heard).toEqual(gave({ echo: 'hi' }));
    expect(records).toMatchObject([{ tool: 'Echo', outcome: 'ok' }]);
  });

  test('each caller has their own scopes, bound variables and headers', async () => {
    const { options, api } = await setUp({ headers: ({ token }) => ({ authorization: `Bearer ${token}` }) });
    for (const user of ['vera', 'omar']) {
      const caller = {
        token: user,
        headers: new Headers({ 'x-user': user }),
        scopes: user === 'vera' ? ['secrets'] : [],
      };
      const { offered, heard } = await run({ options, caller, name: 'Mine', args: {} });
      expect([heard, 'Secret' in offered]).toEqual([gave({ mine: user }), user === 'vera']);
      expect(api.requests.at(-1)?.headers.authorization).toBe(`Bearer ${user}`);
    }
  });

  test('arguments are respelt or refused as on any door, and open objects stay open', async () => {
    const { endpoint, requests } = await startApi(replyJson({ data: { count: 2 } }));
    const schema = buildSchema('scalar Bag type Query { count(to: Int!, bag: Bag): Int }');
    const tools = toolsFromSchema(schema, { scalarSchemas: { Bag: { type: 'object' } } });
    const { options, records } = await setUp({ endpoint, tools });
    const { offered, heard } = await run({ options, name: 'Count', args: { to: '2' } });
    expect([offered.Count, heard]).toEqual([tools[0]?.inputJsonSchema, gave({ count: 2 })]);
    expect(JSON.stringify(offered.Count).match(/"additionalProperties":false/g)).toHaveLength(1);
    expect((await run({ options, name: 'Count', args: { to: 2, by: 1 } })).heard).toEqual(failed('"by"'));
    expect(requests).toMatchObject([{ body: { variables: { to: 2 } } }]);
    expect(records).toMatchObject([{ outcome: 'ok' }, { outcome: 'arguments' }]);
  });

  test("the API's error, and a result that is too large, reach the model as failures", async () => {
    const { endpoint } = await startApi(replyJson({ errors: [{ message: 'The shelf is locked' }] }));
    const echo = { name: 'Echo', args: { text: 'x'.repeat(3000) } };
    expect((await run({ ...(await setUp({ endpoint })), ...echo })).heard).toEqual(failed('The shelf is locked'));
    const { options, records } = await setUp({ maxResultBytes: 1000 });
    expect((await run({ options, ...echo })).heard).toEqual(failed('limit'));
    expect(records).toMatchObject([{ outcome: 'size' }]);
  });

  test('aborting the run drops the request', async () => {
    const { options, api, records } = await setUp();
    api.hold();
    const controller = new AbortController();
    const ended = run({ options, name: 'Echo', args: {}, signal: controller.signal }).catch(() => {});
    await eventually(() => expect(api.requests).toHaveLength(1));
    controller.abort();
    await ended;
    await eventually(() => expect([api.aborted, records]).toMatchObject([1, [{ outcome: 'cancelled' }]]));
  });

  test.each([true, ['Add'], () => 'Add it?'])('with `confirm: %s`, a write waits for a yes', async (confirm) => {
    const { options, sent, records } = await setUp({ mutations: 'allow', confirm });
    const turn = { options, caller: { claims: { sub: 'vera' } }, ...add };
    expect(await run({ ...turn, person: () => false })).toMatchObject({ wasAsked: true, heard: { isError: true } });
    const person = () => sent().length === 0;
    expect(await run({ ...turn, person })).toMatchObject({ wasAsked: true, heard: gave({ add: 'milk' }) });
    expect(sent()).toEqual([add.args]);
    expect(records.filter(({ outcome }) => outcome !== 'denied')).toMatchObject([
      { write: 'applied', confirmedBy: 'vera' },
    ]);
  });

  test('nobody is asked about a call that `confirm` passes or refuses, or that cannot run', async () => {
    const { options, sent } = await setUp({
      mutations: 'allow',
      confirm({ args }) {
        if (args.text === 'gin') throw new Error('No spirits.');
        return args.text !== 'milk';
      },
    });
    const adding = (args: Record<string, unknown>) => run({ options, name: 'Add', args });
    expect(await adding({ text: 'milk' })).toMatchObject({ wasAsked: false, heard: gave({ add: 'milk' }) });
    expect(await adding({ text: 'gin' })).toMatchObject({ wasAsked: false, heard: failed('No spirits.') });
    expect(await adding({})).toMatchObject({ wasAsked: false, heard: failed('text') });
    expect(sent()).toEqual([add.args]);
  });

  test('a no holds though `confirm` has changed its mind', async () => {
    let asks = true;
    const { options, sent } = await setUp({ mutations: 'allow', confirm: () => asks });
    const person = () => (asks = false);
    expect(await run({ options, ...add, person })).toMatchObject({ wasAsked: true, heard: { isError: true } });
    expect(sent()).toEqual([]);
  });

  test('a free-form mutation is asked about, and a free-form query is not', async () => {
    const { endpoint, requests } = await startApi(replyJson({ data: { a: 1 } }));
    const tools = explorerTools(buildSchema('type Query { a: Int } type Mutation { a: Int }'));
    const { options } = await setUp({ endpoint, tools, ...CONFIRMING });
    const sending = (query: string) => run({ options, name: 'execute_graphql', args: { query } });
    expect(await sending('{ a }')).toMatchObject({ wasAsked: false, heard: { isError: false } });
    expect(await sending('mutation { a }')).toMatchObject({ wasAsked: true, heard: { isError: true } });
    expect(requests).toHaveLength(1);
  });
});

test("callers' tools from one options object share its `maxConcurrency`", async () => {
  const { options, api } = await setUp({ maxConcurrency: 1 });
  const release = api.hold();
  const echo = (abortSignal?: AbortSignal) =>
    aiSdkTools(options, {}).Echo?.execute({}, { toolCallId: '1', messages: [], abortSignal });
  const first = echo();
  await eventually(() => expect(api.requests).toHaveLength(1));
  await expect(echo(AbortSignal.timeout(100))).rejects.toThrow('cancelled');
  release();
  await first;
  expect(api.requests).toHaveLength(1);
});

test("the AI SDK's `toolApproval` cannot wave a confirmed tool through", async () => {
  const { options, sent } = await setUp(CONFIRMING);
  const { steps } = await generateText({
    model: new MockLanguageModelV3(aiSdkReplies(add.name, add.args)),
    tools: aiSdkTools(options),
    toolApproval: () => 'not-applicable',
    prompt: 'Go',
    stopWhen: stepCountIs(3),
  });
  expect(steps[0]?.content.at(-1)).toMatchObject({ type: 'tool-error', error: { message: CANNOT_ASK.text } });
  expect(sent()).toEqual([]);
});

test("the AI SDK's `streamText` runs a write once it is approved", async () => {
  const { options, sent } = await setUp(CONFIRMING);
  const { doGenerate } = aiSdkReplies(add.name, add.args);
  const model = new MockLanguageModelV3({
    async doStream() {
      const { content, finishReason, usage } = await doGenerate();
      const calls = content.flatMap((part) => (part.type === 'tool-call' ? part : []));
      return {
        stream: simulateReadableStream({ chunks: [...calls, { type: 'finish' as const, finishReason, usage }] }),
      };
    },
  });
  const messages: ModelMessage[] = [{ role: 'user', content: 'Go' }];
  const stream = () => streamText({ model, tools: aiSdkTools(options), messages });

  const first = stream();
  const { approvalId = '' } = (await first.content).find((part) => part.type === 'tool-approval-request') ?? {};
  expect(sent()).toEqual([]);
  messages.push(...(await first.response).messages);
  messages.push({ role: 'tool', content: [{ type: 'tool-approval-response', approvalId, approved: true }] });
  await stream().consumeStream();
  expect(sent()).toEqual([add.args]);
});

test('an OpenAI Agents tool is strict only in the `openai-strict` spelling', async () => {
  const schema = buildSchema('type Query { echo(text: String): String }');
  const strictness = async (tools: AgentOptions['tools']) =>
    openAiAgentsTools((await setUp({ tools })).options)[0]?.strict;
  expect(await strictness(toolsFromSchema(schema))).toBe(false);
  expect(await strictness(toolsFromSchema(schema, { clientProfile: 'openai-strict' }))).toBe(true);
});

describe("in OpenAI's `toolNamespace()`", () => {
  const runner = new Runner({ tracingDisabled: true });
  const adding = (text: string, namespace?: string) => [functionCall('Add', { text }, { callId: text, namespace })];
  const inside = (name: string, options: AgentOptions) =>
    toolNamespace({ name, description: name, tools: openAiAgentsTools(options) });

  test.each([
    ['notes', adding('milk', 'notes')],
    ['notes.Add', [functionCall('notes.Add', add.args, { callId: 'milk' })]],
  ])('a call of %s runs if it is approved, and only then', async (_, call) => {
    const { options, sent } = await setUp(CONFIRMING);
    for (const answer of ['reject', 'approve'] as const) {
      const model = new ScriptedModel([call, [assistantMessage('done')]]);
      const agent = new Agent({ name: 'Notes', model, tools: inside('notes', options) });
      const state = await RunState.fromString(agent, (await runner.run(agent, 'Go')).state.toString());
      expect(sent()).toEqual([]);
      for (const question of state.getInterruptions()) state[answer](question);
      await runner.run(agent, state);
    }
    expect(sent()).toEqual([add.args]);
  });

  test('an approval holds for no other call or namespace, though the app turns `needsApproval` off', async () => {
    const { options, sent } = await setUp(CONFIRMING);
    const unasked = inside('other', options).map((tool) => ({ ...tool, needsApproval: async () => false }));
    const turns = [adding('milk', 'notes'), adding('gin', 'other'), adding('tea', 'notes'), [assistantMessage('done')]];
    const tools = [...inside('notes', options), ...unasked];
    const agent = new Agent({ name: 'Notes', model: new ScriptedModel(turns), tools });
    const { state, interruptions } = await runner.run(agent, 'Go');
    for (const question of interruptions) state.approve(question, { alwaysApprove: true });
    await runner.run(agent, state);
    expect(sent()).toEqual([{ text: 'milk' }, { text: 'tea' }]);

    const context = new RunContext();
    for (const question of interruptions) context.approveTool(question);
    const toolCall = { callId: 'rum', name: 'Add', namespace: 'notes' };
    const tool = openAiAgentsTools(options).find(({ name }) => name === 'Add');
    expect(await tool?.invoke(context, '{"text":"rum"}', { toolCall })).toEqual(CANNOT_ASK.text);
  });
});

describe("LangChain's pause", () => {
  const config = { configurable: { thread_id: '1' } };
  const ALONE = failed('as the only call of a turn');
  const tea = { name: 'Add', args: { text: 'tea' } };

  test('needs a checkpointer', async () => {
    const { options, sent } = await setUp(CONFIRMING);
    const tools = langChainTools(classes, options);
    const { messages } = await createAgent({ model: langChainModel(add), tools }).invoke({ messages: 'Go' });
    expect(heardIn(messages)).toEqual([CANNOT_ASK]);
    await expect(tools.find(({ name }) => name === 'Add')?.invoke(add.args)).rejects.toThrow('cannot be asked');
    expect(sent()).toEqual([]);
  });

  test('has the model make a call alone, and then asks about it and repeats nothing', async () => {
    const { options, sent } = await setUp({ mutations: 'allow', confirm: ({ tool }) => tool === 'Add' && 'Add it?' });
    const model = fakeModel()
      .respondWithTools([
        { ...add, id: '1' },
        { name: 'Wipe', args: {}, id: '2' },
      ])
      .respondWithTools([{ ...tea, id: '3' }])
      .respond(new AIMessage('done'));
    const agent = createAgent({ model, tools: langChainTools(classes, options), checkpointer: new MemorySaver() });
    const { __interrupt__: questions = [], messages } = await agent.invoke({ messages: 'Go' }, config);
    expect(heardIn(messages)).toMatchObject([ALONE, { isError: false }]);
    expect(questions.map(({ value }) => value)).toEqual([
      {
        actionRequests: [{ ...tea, description: 'Add it?' }],
        reviewConfigs: [{ actionName: 'Add', allowedDecisions: ['approve', 'reject'] }],
      },
    ]);
    const resume = { [String(questions[0]?.id)]: { decisions: [{ type: 'approve' }] } };
    await agent.invoke(new Command({ resume }), config);
    expect(sent()).toEqual([{}, tea.args]);
  });

  test('is used in a `ToolNode` only for a lone call, since the node would repeat the others', async () => {
    const { options, sent } = await setUp(CONFIRMING);
    const start = (...calls: (typeof add)[]) =>
      new StateGraph(MessagesAnnotation)
        .addNode('tools', new ToolNode(langChainTools(classes, options)))
        .addEdge(START, 'tools')
        .compile({ checkpointer: new MemorySaver() })
        .invoke({ messages: [new AIMessage({ tool_calls: calls.map((it, at) => ({ ...it, id: `${at}` })) })] }, config);
    expect(await start(add)).toHaveProperty('__interrupt__');
    expect(heardIn((await start(add, tea)).messages)).toEqual([ALONE, ALONE]);
    expect(sent()).toEqual([]);
  });
});
