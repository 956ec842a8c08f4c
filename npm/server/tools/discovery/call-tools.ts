// The two names through which a model calls the tools under `discovery: 'search'`. They only route a call.

import * as z from 'zod/v4';
import { type CallableTool, zodTool } from '../../../runtime/call/index.js';
import { ADDED_TOOLS } from '../../added-tools.js';
import type { Row } from '../table.js';

export function callToolFor({ mutates }: Pick<Row, 'mutates'>): string {
  return mutates ? ADDED_TOOLS.callWrite : ADDED_TOOLS.callRead;
}

/** It calls only the tools that agree with it on `mutates`. By itself, it only refuses bad arguments. */
export function callTool(mutates: boolean, hasView: boolean): CallableTool {
  const title = mutates ? 'Call a tool that changes data' : 'Call a tool that only reads';
  const spec = {
    name: callToolFor({ mutates }),
    title,
    view: hasView ? (true as const) : undefined,
    description: `Calls a tool from search_tools that ${mutates ? 'changes data' : 'only reads'}.`,
    annotations: { readOnlyHint: !mutates, destructiveHint: mutates },
    input: () => ({
      name: z.string().describe("The tool's name"),
      arguments: z.looseObject({}).meta({ additionalProperties: true }).describe('By name'),
    }),
  };
  return zodTool(spec, 'query', () => {
    throw new Error(`${spec.name} was given a call that it should have passed on.`);
  });
}
