// The two tools of `scripts: true`.

import * as z from 'zod/v4';
import { type CallableTool, localTool, zodTool } from '../../../runtime/call/index.js';
import { once } from '../../../support/index.js';
import { ADDED_TOOLS } from '../../added-tools.js';
import type { Row, VisibleTo } from '../table.js';
import { LIMITS } from './limits.js';
import type { RunScript } from './run.js';
import { sandboxFile } from './sandbox-file.js';

export type { RunScript };

const MAX_NAMES = 50;

/** Throws where no script could run. The first script loads the code that runs it. */
export function createScriptRunner(rows: readonly Row[]): RunScript {
  const file = sandboxFile();
  const load = once(async () => (await import('./run.js')).createRunScript(file, rows));
  return async (...script) => (await load())(...script);
}

export function scriptTools(runScript: RunScript, visibleTo: VisibleTo): CallableTool[] {
  const access = { type: 'query', toolName: ADDED_TOOLS.runScript, scopes: [] } as const;
  const run = zodTool(
    {
      name: access.toolName,
      view: true,
      title: 'Run a script',
      description:
        'Runs TypeScript that calls the read-only tools, and gives only what it returns. Use it to page through, join, ' +
        'filter or add up many records. `await tools.Name(args)` gives the data or throws; get the types from ' +
        'describe_script_tools, also for `show`, which gives the person a table, a chart or a file. ' +
        `No writes, imports, timers or Intl. Dates are in UTC. Limits: ${LIMITS.calls} calls, ${LIMITS.timeMs / 1000} s.`,
      annotations: { openWorldHint: true },
      input: () => ({
        code: z.string().max(LIMITS.codeLength).describe('The body of an async function, which ends with `return`'),
      }),
    },
    access.type,
    (args) => ({ args, access, run: (call) => runScript(args.code, visibleTo(call.caller), call) }),
  );

  const describe = localTool(
    {
      name: ADDED_TOOLS.describeForScript,
      title: 'Describe tools for a script',
      description: "Shows read-only tools' arguments and results as TypeScript, for run_script.",
      input: () => ({
        names: z.array(z.string()).max(MAX_NAMES).describe('The names of the tools'),
        paths: z.array(z.string()).max(MAX_NAMES).optional().describe('Parts of the results to show, such as a.b'),
        enums: z.array(z.string()).max(MAX_NAMES).optional().describe('Long enums to show whole'),
      }),
    },
    async (asked, { caller }) => (await import('./signatures.js')).describeTools(asked, visibleTo(caller), caller),
  );

  return [run, describe];
}
