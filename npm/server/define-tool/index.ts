// A tool written in TypeScript.
import * as z from 'zod/v4';
import { type CallableTool, createTool, errorForCaller, type ToolCall } from '../../runtime/call/index.js';
import { STILL_RUNNING, tellVerdict } from '../../runtime/errors/index.js';
import type { Attachment } from '../../runtime/files/index.js';
import { type JsonSchema, OperationError, type Variables } from '../../runtime/index.js';
import { type Done, done, type Failed, partialErrors } from '../../runtime/result/index.js';
import { checkWithZod, readArgumentsWithZod, withoutFormats } from '../../runtime/shape/index.js';
import { withDeadline } from '../../runtime/transport/index.js';
import { asAbortSignal, once, parseOptions, type Signal } from '../../support/index.js';
import { handlerExecute } from './execute.js';
import { readMcpResult } from './mcp-result.js';
import { type DefineToolOptions, type ObjectOrShape, toolOptions } from './options.js';
import { asObject, asStrictObject, jsonSchemaOf, refuseHeaderParameters } from './schemas.js';
import { createWriteLog } from './write-log.js';

export type { DefineToolOptions, ToolContext } from './options.js';

/** Any tool from `defineTool`. As an interface it keeps its name, which a project that emits declarations needs. */
export interface CustomTool extends CallableTool {}

const optionsSchema = once(toolOptions);
const loadFiles = once(() => import('../../runtime/files/index.js'));

/** A tool written in TypeScript, to list beside generated ones. */
export function defineTool<
  Input extends ObjectOrShape = Record<never, never>,
  Output extends ObjectOrShape | undefined = undefined,
>(options: DefineToolOptions<Input, Output>): CustomTool {
  const settings = parseOptions(`defineTool: ${options?.name}`, optionsSchema(), options);
  const { name, inputSchema = {}, outputSchema, mutates, scopes, handler } = settings;
  const access = { type: mutates ? 'mutation' : 'query', toolName: name, scopes } as const;
  if (settings.public && scopes.length > 0) {
    throw new TypeError(`defineTool: ${name}: a public tool needs no token, so it cannot have \`scopes\`.`);
  }
  const input = asStrictObject(inputSchema);
  const output = once(() => asObject(outputSchema ?? z.looseObject({})));
  const inputJsonSchema = jsonSchemaOf(input, 'input');
  refuseHeaderParameters(name, inputJsonSchema);

  async function run(variables: Variables, call: ToolCall): Promise<Done | Failed> {
    const { Attachments } = await loadFiles();
    const { signals, api, caller, progress = () => {} } = call;
    const { timeoutMs } = api;
    const writes = createWriteLog(call, mutates);
    const advice = mutates ? STILL_RUNNING : 'Ask for less, or try again later.';
    const timedOut = () => new OperationError('timeout', `${call.name} timed out after ${timeoutMs} ms. ${advice}`);
    const cancelled = () =>
      new OperationError('cancelled', `${call.name} was cancelled.${mutates ? ` ${advice}` : ''}`);
    const attachments = new Attachments(api);
    function attach(file: Attachment): string {
      const reference = attachments.add(file);
      if (reference) return reference;
      throw new Error('A file needs a valid `mimeType`, and either `text` or valid `base64`.');
    }
    let deadline: Signal | undefined;
    try {
      const returned = await withDeadline({ timeoutMs, signals, timedOut, cancelled }, async ({ signal }) => {
        deadline = signal;
        const execute = handlerExecute(call, signal, mutates, writes);
        return handler(input.parse(variables), { execute, caller, signal: asAbortSignal(signal), progress, attach });
      });
      const asMcp = outputSchema ? undefined : readMcpResult(returned, attach);
      if (asMcp?.isError) return writes.failed(new Error(asMcp.text), false);
      const result = asMcp ? { ...done(asMcp.text), data: asMcp.data } : readReturned(returned, call.name);
      return writes.done({ ...result, files: attachments.files });
    } catch (error) {
      return writes.failed(errorForCaller(error, call.name, caller), deadline?.aborted === true);
    }
  }

  function readReturned(returned: unknown, calledAs: string): Done {
    if (typeof returned === 'string' && !outputSchema) return done(returned);
    const parsed = output().safeParse(returned).data;
    // A handler may pass on what `execute` gave it under `partialData`.
    if (parsed) return { kind: 'done', data: parsed, errors: partialErrors(parsed) };
    const [first] = checkWithZod(output(), returned);
    const fault = first ? `\n- ${first.path.map(String).join('.') || 'result'}: ${first.message}` : '';
    const caution = mutates ? `\n${tellVerdict('unknown')}` : '';
    throw new OperationError('result', `The result of ${calledAs} does not match what it declares:${fault}${caution}`);
  }

  function outputJsonSchema(): JsonSchema {
    const { additionalProperties, ...open } = withoutFormats(jsonSchemaOf(output(), 'output'));
    // A mutation's result gains a `__note` when it is unconfirmed or shortened.
    return mutates || additionalProperties === undefined ? open : { ...open, additionalProperties };
  }

  return createTool({
    name,
    access,
    public: settings.public || undefined,
    about: () => settings,
    meta: settings.meta,
    view: settings.view,
    timeoutMs: settings.timeoutMs,
    inputJsonSchema: () => inputJsonSchema,
    // A result is already the schema's output, which a transform might not take as input.
    output: () => outputSchema && { jsonSchema: outputJsonSchema, check: () => [] },
    readArguments: (args) => readArgumentsWithZod(input, args),
    prepare: (args) => ({
      args,
      access,
      run: (call) => run(args, call),
      fitsOutput: (data) => output().safeParse(data).success,
    }),
  });
}
