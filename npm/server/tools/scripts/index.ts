// The two tools of `scripts: true`.
import * as z from 'zod/v4';
import { type CallableTool, localTool } from '../../../runtime/call/index.js';
import type { Row, VisibleTo } from '../table.js';
import { LIMITS } from './limits.js';
import { createScriptRunner } from './run.js';
import { describeTools } from './signatures.js';

const MAX_NAMES = 50;

/** Throws where no script could run. */
export function scriptTools(allowed: readonly Row[], visibleTo: VisibleTo): CallableTool[] {
  // A script may mix the data of several APIs, so the smallest of their limits holds.
  const runScript = createScriptRunner(Math.min(...new Set(allowed.map(({ api }) => api.maxResultBytes))));

  const run = localTool(
    {
      name: 'run_script',
      title: 'Run a script',
      description:
        'Runs TypeScript that calls the read-only tools, and gives only what it returns. Use it to page through, join, ' +
        'filter or add up many records. `await tools.Name(args)` gives the data or throws; get the types from ' +
        `describe_script_tools. No writes, imports, timers or Intl. Dates are in UTC. Limits: ${LIMITS.calls} calls, ${LIMITS.timeMs / 1000} s.`,
      annotations: { openWorldHint: true },
      input: () => ({
        code: z.string().max(LIMITS.codeLength).describe('The body of an async function, which ends with `return`'),
      }),
    },
    ({ code }, call) => runScript(code, visibleTo(call.caller), call),
  );

  const describe = localTool(
    {
      name: 'describe_script_tools',
      title: 'Describe tools for a script',
      description: "Shows read-only tools' arguments and results as TypeScript, for run_script.",
      input: () => ({ names: z.array(z.string()).max(MAX_NAMES).describe('The names of the tools') }),
    },
    ({ names }, { caller }) => describeTools(names, visibleTo(caller)),
  );

  return [run, describe];
}
