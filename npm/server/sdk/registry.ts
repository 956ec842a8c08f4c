// Resources and prompts. Their callbacks get an `execute`, and run only for a caller who passes their `scopeChallenge`.
import type { McpServer, ResourceTemplate, ServerContext } from '@modelcontextprotocol/server';
import { type Api, createExecute, type Guard } from '../../runtime/call/index.js';
import { type Caller, OperationError } from '../../runtime/index.js';
import { checkConfig, type PromptConfig, type Registry, type ResourceConfig } from '../registry/index.js';
import { whileRunning } from '../while-running.js';
import { type Entries, type Entry, guardCompletions, guardListing, requireToken } from './scope-challenges.js';

type Callback = (...parameters: unknown[]) => unknown;

/** What of an entry must be guarded, whether it is given at first or in an update. */
interface Parts {
  callback?: Callback | undefined;
  template?: ResourceTemplate | undefined;
}

/** Gives a function that makes the registry of one API. */
export function createRegistries(server: McpServer, caller: Caller): (api: Api) => Registry {
  const entries: Entries = { prompts: new Map(), templates: [] };
  guardCompletions(server, entries);

  return (api) => {
    function add<Added extends Entry>(name: string, given: Parts, register: (parts: Parts) => unknown): Added {
      const guard = ({ callback, template }: Parts): Parts => ({
        template: template && guardListing(template, () => entry),
        // The SDK passes the request last.
        callback:
          callback &&
          ((...parameters) => {
            const request = parameters.pop() as ServerContext;
            requireToken(name, entry, request);
            return whileRunning([request.mcpReq.signal], async (signal) => {
              const execute = createExecute(api, { caller, signal, meta: request.mcpReq._meta }, queriesOnly);
              return callback(...parameters, { ...request, execute, caller, signal });
            });
          }),
      });
      const entry = register(guard(given)) as Added;
      const update = entry.update as (updates: Parts) => void;
      return Object.assign(entry, { update: (updates: Parts) => update({ ...updates, ...guard(updates) }) });
    }

    function registerResource(name: string, at: string | ResourceTemplate, config: ResourceConfig, callback: Callback) {
      checkConfig('registerResource', name, config);
      const register = (parts: Parts): unknown =>
        (server.registerResource as Callback).call(server, name, parts.template ?? at, config, parts.callback);
      if (typeof at === 'string') return add(name, { callback }, register);
      const entry = add<Entries['templates'][number]>(name, { callback, template: at }, register);
      entries.templates.push(entry);
      return entry;
    }

    function registerPrompt(name: string, config: PromptConfig<unknown>, callback: Callback) {
      checkConfig('registerPrompt', name, config);
      const entry = add(name, { callback }, (parts) =>
        (server.registerPrompt as Callback).call(server, name, config, parts.callback),
      );
      const update = entry.update as (updates: { name?: string | null }) => void;
      entries.prompts.set(name, entry);
      return Object.assign(entry, {
        update(updates: { name?: string | null }): void {
          update(updates);
          if (updates.name) entries.prompts.set(updates.name, entry);
        },
      });
    }

    return { registerResource, registerPrompt } as Registry;
  };
}

const queriesOnly: Guard = ({ operation: { type, toolName } }, run) => {
  if (type !== 'mutation') return run();
  throw new OperationError('denied', `A resource or prompt may not send the mutation ${toolName}. Make it a tool.`);
};
