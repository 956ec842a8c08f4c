import type { McpServer, ServerContext } from '@modelcontextprotocol/server';
import { type Caller, type Operation, OperationError } from '../runtime/index.js';
import { runAs } from './current-call.js';
import type { Registry } from './options.js';

type Callback = (...args: unknown[]) => unknown;

/** The part of the SDK's server that `register` gets. It has no `registerTool`, whose tool would escape the policy. */
export function createRegistry(server: McpServer, caller: Caller): Registry {
  /** The SDK takes the callback last, and passes it the request last. */
  function actingAsCaller<Register>(register: Register): Register {
    return ((...parameters: unknown[]) => {
      const callback = parameters.pop() as Callback;
      return (register as Callback).call(server, ...parameters, (...args: unknown[]) => {
        const { signal, _meta: meta } = (args.at(-1) as ServerContext).mcpReq;
        return runAs({ caller, signal, meta, permit: permitQueries }, () => callback(...args));
      });
    }) as Register;
  }
  return {
    registerResource: actingAsCaller(server.registerResource),
    registerPrompt: actingAsCaller(server.registerPrompt),
  };
}

function permitQueries({ type, toolName }: Operation): void {
  if (type !== 'mutation') return;
  throw new OperationError('denied', `A resource or prompt may not send the mutation ${toolName}. Make it a tool.`);
}
