// A tool written in TypeScript.
import * as z from 'zod/v4';
import { type Action, type CallableTool, createTool } from '../../runtime/call/index.js';
import type { JsonSchema, ResultData, Variables } from '../../runtime/index.js';
import { checkWithZod, readArgumentsWithZod } from '../../runtime/shape/index.js';
import { once, parseOptions } from '../../runtime/support/index.js';
import { whileRunning } from '../while-running.js';
import { handlerExecute } from './execute.js';
import { type DefineToolOptions, type ObjectOrShape, toolOptions } from './options.js';
import { invalidResult } from './refusals.js';
import { asObject, asStrictObject, jsonSchemaOf } from './schemas.js';
import { createWriteLog } from './write-log.js';

export type { DefineToolOptions, ToolContext } from './options.js';

/** Any tool from `defineTool`. As an interface it keeps its name, which a project that emits declarations needs. */
export interface CustomTool extends CallableTool {}

const optionsSchema = once(toolOptions);

/** A tool written in TypeScript, to list beside generated ones. */
export function defineTool<
  Input extends ObjectOrShape = Record<never, never>,
  Output extends ObjectOrShape | undefined = undefined,
>(options: DefineToolOptions<Input, Output>): CustomTool {
  const settings = parseOptions(`defineTool: ${options?.name}`, optionsSchema(), options);
  const { name, inputSchema = {}, outputSchema, mutates, scopes, handler } = settings;
  const access = { type: mutates ? 'mutation' : 'query', toolName: name, scopes } as const;
  const input = once(() => asStrictObject(inputSchema));
  const output = once(() => asObject(outputSchema ?? z.looseObject({})));

  function prepare(variables: Variables): Action {
    const writes = createWriteLog();
    return {
      args: variables,
      access,
      run: (call) =>
        whileRunning(call.signals, async (signal) => {
          const context = { execute: handlerExecute(call, signal, mutates, writes), caller: call.caller, signal };
          return readReturned(await handler(input().parse(variables), context), call.name);
        }),
      fitsOutput: (data) => output().safeParse(data).success,
      written: writes.state,
      explain: writes.explain,
    };
  }

  function readReturned(returned: unknown, calledAs: string): ResultData | string {
    if (typeof returned === 'string' && !outputSchema) return returned;
    const { data } = output().safeParse(returned);
    if (!data) throw invalidResult(calledAs, mutates, checkWithZod(output(), returned));
    return data;
  }

  function outputJsonSchema(): JsonSchema {
    const { additionalProperties, ...open } = jsonSchemaOf(output(), 'output');
    // A mutation's result gains `__errors` when it is shortened.
    return mutates || additionalProperties === undefined ? open : { ...open, additionalProperties };
  }

  return createTool({
    name,
    access,
    about: () => settings,
    meta: settings.meta,
    inputJsonSchema: () => jsonSchemaOf(input(), 'input'),
    // A result is already the schema's output, which a transform might not take as input.
    output: () => outputSchema && { jsonSchema: outputJsonSchema, check: () => [] },
    readArguments: (args) => readArgumentsWithZod(input(), args),
    prepare,
  });
}
