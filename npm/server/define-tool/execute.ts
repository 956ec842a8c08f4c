import { createExecute, type Execute, type ToolCall } from '../../runtime/call/index.js';
import { unconfirmedMutation, undeclaredMutation } from './refusals.js';
import type { WriteLog } from './write-log.js';

/** A handler's `execute`. It is no way around the rules for a mutation that it sends. */
export function handlerExecute(call: ToolCall, signal: AbortSignal, mutates: boolean, writes: WriteLog): Execute {
  const { api, name, caller, trace, isConfirmed } = call;
  const execute = createExecute(api, { caller, signal, trace });

  return async (document, ...rest) => {
    const { operation } = document;
    if (operation.type !== 'mutation') return execute(document, ...rest);
    if (!mutates) throw undeclaredMutation(name, operation);
    if (!isConfirmed && api.confirms(operation.toolName, operation, true)) throw unconfirmedMutation(name, operation);
    return writes.track(operation.toolName, execute(document, ...rest));
  };
}
