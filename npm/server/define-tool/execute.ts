import { createExecute, type Execute, type ToolCall } from '../../runtime/call/index.js';
import { OperationError } from '../../runtime/index.js';
import type { Signal } from '../../support/index.js';
import type { WriteLog } from './write-log.js';

/** A handler's `execute`. It is no way around the rules for a mutation that it sends. */
export function handlerExecute(call: ToolCall, signal: Signal, mutates: boolean, writes: WriteLog): Execute {
  const { api, name, trace, isConfirmed } = call;
  const denied = (what: string, fix: string): Error =>
    new OperationError('denied', `${what} The server's owner must ${fix}.`);

  return createExecute(api, { caller: call.caller, signal, trace }, async ({ operation, variables, caller }, run) => {
    if (operation.type !== 'mutation') return run();
    const { toolName } = operation;
    if (!mutates) {
      const what = `${name} may not send the mutation ${toolName}, so it was not sent.`;
      throw denied(what, 'declare `mutates: true` in its defineTool');
    }
    if (!api.mayConfirm(toolName, operation, true)) return writes.track(toolName, run());

    // A function is asked even when the person has approved the tool, since it may refuse.
    const asked = api.confirms({ tool: toolName, args: variables, caller, mutates }, operation, signal);
    const result = asked.then((asks) => {
      if (asks === false || isConfirmed) return run();
      const what = `The mutation ${toolName} needs the person's confirmation, so ${name} did not send it.`;
      throw denied(what, `add ${name} to \`confirm\`, or have its function ask about this call`);
    });
    return writes.track(toolName, result);
  });
}
