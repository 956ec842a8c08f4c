// What a caller is shown, and what a call by each name means.

import { invalidArguments } from '../../../runtime/errors/index.js';
import type { Caller, ResultData, Variables } from '../../../runtime/index.js';
import type { Settings } from '../../settings.js';
import type { Listable } from '../listing.js';
import { isInScope, type ServedTool } from '../served-tool.js';
import { callTools, readInnerCall } from './call-tools.js';
import { describeInputType } from './input-types.js';
import { createToolSearch } from './search.js';

export type Route =
  | { kind: 'tool'; tool: ServedTool; args: Variables }
  /** A tool that was reached through the other kind's call tool. */
  | { kind: 'misrouted'; tool: ServedTool }
  /** A call tool was given a name that is no tool's. */
  | { kind: 'unknown'; name: string; reason(): Promise<Error> }
  /** The server answers by itself, or rejects with an `OperationError`. */
  | { kind: 'built-in'; answer(): Promise<ResultData> };

export interface Discovery {
  listedFor(caller: Caller): readonly Listable[];
  /** It has no effect, and gives nothing for an unknown name. */
  route(name: string, args: Variables, caller: Caller): Route | undefined;
}

export function createDiscovery(
  table: ReadonlyMap<string, ServedTool>,
  { discovery, listOutOfScope }: Settings,
): Discovery {
  const allowed = [...table.values()].filter((tool) => !tool.denied);
  const search = discovery === 'search' ? createToolSearch(allowed) : undefined;
  const lookUps = [...(search?.tools ?? []), describeInputType(allowed)].filter((it) => it.isOffered(allowed));
  const callers = search ? callTools(allowed) : [];
  const builtIn = [...lookUps, ...callers];

  const clash = builtIn.find(({ name }) => table.has(name));
  if (clash) throw new TypeError(`The server adds a tool named ${clash.name}. Rename yours, or give it a \`prefix\`.`);

  const visibleTo = (caller: Caller): readonly ServedTool[] =>
    listOutOfScope ? allowed : allowed.filter((tool) => isInScope(tool, caller));

  function route(name: string, args: Variables, caller: Caller): Route | undefined {
    const direct = table.get(name);
    if (direct) return { kind: 'tool', tool: direct, args };

    const lookUp = lookUps.find((it) => it.name === name);
    if (lookUp) {
      const visible = visibleTo(caller);
      return lookUp.isOffered(visible) ? { kind: 'built-in', answer: () => lookUp.answer(args, visible) } : undefined;
    }

    const via = callers.find((it) => it.name === name);
    if (!search || !via) return undefined;
    const inner = readInnerCall(args);
    if ('problems' in inner)
      return { kind: 'built-in', answer: () => Promise.reject(invalidArguments(name, inner.problems)) };
    const tool = table.get(inner.name);
    if (!tool)
      return { kind: 'unknown', name: inner.name, reason: () => search.unknownTool(inner.name, visibleTo(caller)) };
    // A denied tool gets its own refusal, since the other call tool would not help.
    const isMisrouted = tool.mutates !== via.mutates && !tool.denied;
    return isMisrouted ? { kind: 'misrouted', tool } : { kind: 'tool', tool, args: inner.args };
  }

  return {
    route,
    listedFor(caller) {
      const visible = visibleTo(caller);
      return [...(search ? [] : visible), ...builtIn.filter((tool) => tool.isOffered(visible))];
    },
  };
}
