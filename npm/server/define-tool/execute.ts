import { createExecute, type Execute, type ToolCall } from '../../runtime/call/index.js';
import type { Signal } from '../../support/index.js';
import { unconfirmedMutation, undeclaredMutation } from './refusals.js';
import type { WriteLog } from './write-log.js';

/** A handler's `execute`. It is no way around the rules for a mutation that it sends. */
export function handlerExecute(call: ToolCall, signal: Signal, mutates: boolean, writes: WriteLog): Execute {
  const { api, name, trace, isConfirmed } = call;

  return createExecute(api, { caller: call.caller, signal, trace }, async ({ operation, variables, caller }, run) => {
    if (operation.type !== 'mutation') return run();
    if (!mutates) throw undeclaredMutation(name, operation);
    const { toolName } = operation;
    if (!api.mayConfirm(toolName, operation, true)) return writes.track(toolName, run());

    // A function is asked even when the person has approved the tool, since it may refuse.
    const asked = api.confirms({ tool: toolName, args: variables, caller, mutates }, operation, signal);
    const result = asked.then((asks) => {
      if (asks !== false && !isConfirmed) throw unconfirmedMutation(name, operation);
      return run();
    });
    return writes.track(toolName, result);
  });
}
