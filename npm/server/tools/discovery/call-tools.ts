// The two names through which a model calls the tools under `discovery: 'search'`. They only route a call.
import * as z from 'zod/v4';
import { OperationError, type Problem, type Variables } from '../../../runtime/index.js';
import { readArgumentsWithZod } from '../../../runtime/shape/index.js';
import { isObject, once, parseJson } from '../../../support/index.js';
import type { Row } from '../table.js';

/** It calls only the tools that agree with it on `mutates`. */
export type CallTool = Pick<Row, 'name' | 'mutates' | 'listing'>;

export type InnerCall = { name: string; args: Variables } | { problems: Problem[] };

const envelope = once(() => z.strictObject({ name: z.string(), arguments: z.unknown().optional() }));

export function callTools(): CallTool[] {
  const argumentsSchema = {
    type: 'object',
    description: "What the tool's inputSchema asks for",
    additionalProperties: true,
  };
  return [false, true].map((mutates) => {
    const name = callToolFor({ mutates });
    const title = mutates ? 'Call a tool that changes data' : 'Call a tool that only reads';
    return {
      name,
      mutates,
      listing: () => ({
        name,
        title,
        description: `${title}. Find it with search_tools, and read its arguments with describe_tool first.`,
        annotations: { title, readOnlyHint: !mutates, destructiveHint: mutates },
        inputSchema: {
          type: 'object',
          properties: { name: { type: 'string', description: "The tool's name" }, arguments: argumentsSchema },
          required: ['name', 'arguments'],
          additionalProperties: false,
        },
      }),
    };
  });
}

/** The inner arguments may be an object or its JSON text, whichever is advertised. */
export function readInnerCall(request: Variables, ignored: readonly string[]): InnerCall {
  const isKept = (key: string): boolean => key in envelope().shape || !ignored.includes(key);
  const outer = Object.fromEntries(Object.entries(request).filter(([key]) => isKept(key)));
  const { problems } = readArgumentsWithZod(envelope(), outer);
  if (problems.length > 0) return { problems };
  const { name, arguments: given } = outer as { name: string; arguments?: unknown };
  const args = typeof given === 'string' ? parseJson(given) : (given ?? {});
  return isObject(args) ? { name, args } : { problems: [{ path: ['arguments'], message: 'expected a JSON object' }] };
}

export function callToolFor({ mutates }: Pick<Row, 'mutates'>): string {
  return mutates ? 'call_write_tool' : 'call_read_tool';
}

export function misrouted(row: Row): OperationError {
  const what = `${row.name} ${row.mutates ? 'changes data' : 'only reads'}, so it was not run.`;
  return new OperationError('denied', `${what} Call it with ${callToolFor(row)}.`);
}
