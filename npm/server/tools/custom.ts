import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { limitResult } from '../../runtime/call/index.js';
import { invalidArguments, messageOf } from '../../runtime/errors/index.js';
import {
  errorResult,
  isOperationError,
  type JsonSchema,
  type Operation,
  OperationError,
  observeTool,
  type Runtime,
  successResult,
  type ToolResult,
  type Variables,
} from '../../runtime/index.js';
import { checkArgumentsWithZod, checkWithZod } from '../../runtime/shape/index.js';
import { limitText, once } from '../../runtime/support/index.js';
import { whileRunning } from '../while-running.js';
import type { CustomTool } from './define-tool.js';
import type { Group } from './group.js';
import { invalidResult, unconfirmedMutation, undeclaredMutation } from './refusals.js';
import { asObject, asStrictObject, jsonSchemaOf } from './schemas.js';
import type { ServedContext, ServedTool } from './served-tool.js';
import { createWriteLog, type WriteLog } from './write-log.js';

export function serveCustomTool(tool: CustomTool, group: Group): ServedTool {
  const { title, description, annotations, meta, inputSchema = {}, outputSchema, mutates = false, scopes = [] } = tool;
  const name = group.prefix + tool.name;
  const needsConfirmation = group.confirms(tool.name, mutates);
  const input = once(() => asStrictObject(inputSchema));
  const output = once(() => asObject(outputSchema ?? z.looseObject({})));

  function permit(operation: Operation): void {
    if (operation.type !== 'mutation') return;
    if (!mutates) throw undeclaredMutation(name, operation);
    if (!needsConfirmation && group.confirms(operation.toolName, true)) throw unconfirmedMutation(name, operation);
  }

  async function handle(args: Variables, call: ServedContext, writes: WriteLog): Promise<ToolResult> {
    const problems = checkArgumentsWithZod(input(), args);
    if (problems.length > 0) throw invalidArguments(name, problems);

    const executeAsCaller = group.runtime.executeWithin(call);
    const execute: Runtime['execute'] = async (document, ...rest) => {
      permit(document.operation);
      return writes.track(document.operation, executeAsCaller(document, ...rest));
    };
    const { caller, signal } = call;
    const result = resultOf(await tool.handler(input().parse(args), { execute, caller, signal }));
    const type = mutates ? 'mutation' : 'query';
    return limitResult(
      result,
      { type, toolName: name, paging: [], accepts: (part) => output().safeParse(part).success },
      group.maxResultBytes,
    );
  }

  function failureOf(error: unknown, note: string | undefined): ToolResult {
    const after = note ? `\n${note}` : '';
    // The runtime's own errors keep to the limit. A handler's may quote a whole response.
    if (isOperationError(error)) return errorResult(new OperationError(error.kind, error.message + after));
    const room = Math.max(group.maxResultBytes - after.length, 0);
    return errorResult(limitText(messageOf(error), room) + after);
  }

  function listedOutput(): JsonSchema {
    const { additionalProperties, ...open } = jsonSchemaOf(output(), 'output');
    // A mutation's result gains `__errors` when it is shortened.
    return mutates || additionalProperties === undefined ? open : { ...open, additionalProperties };
  }

  function resultOf(returned: unknown): ToolResult {
    if (typeof returned === 'string' && !outputSchema) return { content: [{ type: 'text', text: returned }] };
    const { data } = output().safeParse(returned);
    if (!data) throw invalidResult(name, mutates, checkWithZod(output(), returned));
    return successResult(data);
  }

  function describe(): ListedTool {
    return {
      name,
      ...(title !== undefined && { title }),
      description,
      annotations: { ...(title && { title }), readOnlyHint: !mutates, destructiveHint: mutates, ...annotations },
      inputSchema: { ...jsonSchemaOf(input(), 'input'), type: 'object' },
      ...(outputSchema && { outputSchema: { ...listedOutput(), type: 'object' } }),
      ...(meta && { _meta: meta }),
    };
  }

  const listed = once(describe);
  return {
    name,
    group,
    scopes,
    mutates,
    denied: mutates && !group.runtime.allowsMutation(tool.name),
    needsConfirmation: () => needsConfirmation,
    isInputCut: false,
    isInputStrict: false,
    about: () => tool,
    describe: listed,
    wholeInput: () => listed().inputSchema,
    readArguments: (args) => args,
    checkArguments: (args) => checkArgumentsWithZod(input(), args),
    run: (args, context) =>
      whileRunning(context.signal, (signal) => {
        const call = { ...context, signal };
        const writes = createWriteLog(name);
        const run = () => handle(args, call, writes).catch((error: unknown) => failureOf(error, writes.noteOn(error)));
        return observeTool(name, call, group, run);
      }),
  };
}
