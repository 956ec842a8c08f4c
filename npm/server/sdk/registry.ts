// Resources and prompts. Their callbacks get an `execute`, and run only for a caller who passes their `scopeChallenge`.
import { type McpServer, ProtocolError, type ResourceTemplate, type ServerContext } from '@modelcontextprotocol/server';
import { type Api, createExecute, errorForCaller, type Guard } from '../../runtime/call/index.js';
import { type Caller, OperationError } from '../../runtime/index.js';
import { checkConfig, type Registry } from '../registry/index.js';
import { type Entry, guardCompletions, guardListing, type NamedEntry, requireToken } from './scope-challenges.js';

type Callback = (...parameters: unknown[]) => unknown;

/** What of an entry must be guarded or known, whether it is given at first or in an update. */
interface Parts {
  name?: string | null;
  callback?: Callback | undefined;
  template?: ResourceTemplate | undefined;
}

/** Gives a function that makes the registry of one API. */
export function createRegistries(server: McpServer, caller: Caller): (api: Api) => Registry {
  const names: NamedEntry[] = [];
  hideFaults(server, caller);
  guardCompletions(server, names);

  function add(api: Api, method: keyof Registry, name: string, at: unknown[], config: unknown, given: Parts): Entry {
    const guard = ({ callback, template }: Parts): Parts => ({
      template: template && guardListing(template, () => entry),
      callback: callback && ((...parameters) => run(callback, parameters)),
    });

    async function run(callback: Callback, parameters: unknown[]): Promise<unknown> {
      // The SDK passes the request last.
      const request = parameters.pop() as ServerContext;
      requireToken(name, entry, request);
      // Over HTTP it also aborts a request that it has answered, which would cut off what runs in the background.
      const running = new AbortController();
      const { signal } = running;
      const abort = (): void => running.abort(request.mcpReq.signal.reason);
      if (request.mcpReq.signal.aborted) abort();
      request.mcpReq.signal.addEventListener('abort', abort);
      try {
        const execute = createExecute(api, { caller, signal, meta: request.mcpReq._meta }, queriesOnly);
        return await callback(...parameters, { ...request, execute, caller, signal });
      } finally {
        request.mcpReq.signal.removeEventListener('abort', abort);
      }
    }

    checkConfig(method, name, config);
    const { template, callback } = guard(given);
    const entry = (server[method] as Callback)(name, ...(template ? [template] : at), config, callback) as Entry;
    const update = entry.update as (updates: Parts) => void;
    names.push({ name, entry });
    return Object.assign(entry, {
      update(updates: Parts): void {
        update({ ...updates, ...guard(updates) });
        // After a second change of name, the SDK serves a prompt under both.
        if (updates.name) names.push({ name: updates.name, entry });
      },
    });
  }

  return (api) =>
    ({
      registerResource: (name: string, at: string | ResourceTemplate, config: unknown, callback: Callback) =>
        add(api, 'registerResource', name, [at], config, { callback, ...(typeof at !== 'string' && { template: at }) }),
      registerPrompt: (name: string, config: unknown, callback: Callback) =>
        add(api, 'registerPrompt', name, [], config, { callback }),
    }) as Registry;
}

/** The SDK would send the message of whatever the team's callbacks throw. */
function hideFaults({ server }: McpServer, caller: Caller): void {
  for (const method of ['resources/list', 'resources/read', 'prompts/get', 'completion/complete'] as const) {
    server.use(method, async (request, context, next) => {
      try {
        return await next(request, context);
      } catch (error) {
        throw error instanceof ProtocolError ? error : errorForCaller(error, method, caller);
      }
    });
  }
}

const queriesOnly: Guard = ({ operation: { type, toolName } }, run) => {
  if (type !== 'mutation') return run();
  throw new OperationError('denied', `A resource or prompt may not send the mutation ${toolName}. Make it a tool.`);
};
