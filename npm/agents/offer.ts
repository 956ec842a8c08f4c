// What every framework's door needs of a tool: its listing, and the way onto `runTool`.
import type * as z from 'zod/v4';
import {
  type Api,
  type Approver,
  type CallableTool,
  createApi,
  forApiOf,
  refusalOf,
  runTool,
  runtimeOptions,
  wouldAsk,
} from '../runtime/call/index.js';
import type { JsonSchema, Variables } from '../runtime/index.js';
import type { Caller } from '../runtime/operation/index.js';
import { type Done, type Failed, toToolResult } from '../runtime/result/index.js';
import { jsonCopy, optionsObject, parseOptions } from '../support/index.js';
import {
  checkToolNames,
  confirmPolicy,
  confirmRules,
  DESCRIBE_FIELDS,
  DESCRIBE_INPUT_TYPE,
  describeFields,
  describeInputType,
  hasOpenPaths,
  loadGraphQL,
  toolsOption,
} from '../toolset/index.js';

function agentOptions() {
  return optionsObject({
    ...runtimeOptions().shape,
    /** Generated, root-field, explorer and `defineTool` tools. */
    tools: toolsOption(),
    /** Which tools the person must approve, call by call. */
    confirm: confirmPolicy().default(false),
  });
}

export interface AgentOptions extends z.input<ReturnType<typeof agentOptions>> {}

/** A tool, for one caller. */
export type Offer = ReturnType<typeof offerOf>;

/** `confirm` is still consulted, since its function may refuse a call that the framework has approved. */
export const APPROVED: Approver<never> = { hasAnswered: false, confirm: async () => undefined };

/** An app makes tools for each request's caller, and they must all share one API's connections and limits. */
const toolsets = new WeakMap<AgentOptions, ReturnType<typeof createToolset>>();

/** The model's tools that `mutations` and the caller's scopes allow. `owner` names the function that was called. */
export function offerTools(owner: string, options: AgentOptions, caller: Caller = {}): Offer[] {
  const toolset = toolsets.get(options) ?? createToolset(owner, options);
  toolsets.set(options, toolset);
  const { api, tools } = toolset;
  const offered = tools.filter(({ access, isForModel }) => isForModel && !refusalOf(api, access, caller));
  const named = offered.map((tool) => ({ name: tool.name, tool }));
  const added = [
    ...(offered.some(({ isInputCut }) => isInputCut) ? [describeInputType(() => named)] : []),
    ...(offered.some(hasOpenPaths) ? [describeFields(() => named)] : []),
  ];
  return [...offered, ...added].map((tool) => offerOf(api, tool, caller));
}

export function textOf(result: Done | Failed): string {
  return toToolResult(result)
    .content.map(({ text }) => text)
    .join('\n');
}

function createToolset(owner: string, options: AgentOptions): { api: Api; tools: readonly CallableTool[] } {
  const settings = parseOptions(owner, optionsObject(forApiOf(options, agentOptions().shape)), options);
  const added = [
    ...(settings.tools.some(({ isInputCut }) => isInputCut) ? [{ name: DESCRIBE_INPUT_TYPE }] : []),
    ...(settings.tools.some(({ paths }) => paths?.isOpen) ? [{ name: DESCRIBE_FIELDS }] : []),
  ];
  checkToolNames([...settings.tools, ...added], 'Rename one.');
  const rules = confirmRules({ ...settings, prefix: '' });
  const api = createApi({ ...settings, graphql: settings.graphql ?? loadGraphQL });
  return { api: { ...api, ...rules, attachesFiles: false }, tools: settings.tools };
}

function offerOf(api: Api, tool: CallableTool, caller: Caller) {
  const { name, config, access } = tool;
  const mayAsk = api.mayConfirm(name, access, access.type !== 'query');
  const variablesOf = (args: unknown): Variables => (args ?? {}) as Variables;
  return {
    name,
    description: config.description ?? config.title ?? name,
    /** A copy, since frameworks write in the schemas that they are given. */
    inputSchema: (): JsonSchema => jsonCopy(tool.inputJsonSchema),
    /** Whether that is in the `openai-strict` spelling. */
    isStrict: tool.isInputStrict,
    /** Whether `confirm` covers any of its calls. */
    mayAsk,
    needsApproval: async (args: unknown): Promise<boolean> => mayAsk && wouldAsk(api, tool, variablesOf(args), caller),
    /** It never rejects. With no `person`, a call that needs confirmation is refused. */
    call: <Form extends object = never>(args: unknown, signal: AbortSignal | undefined, person?: Approver<Form>) =>
      runTool(api, tool, variablesOf(args), { caller, signal }, person),
  };
}
