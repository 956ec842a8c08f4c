// The two tools through which a model calls the others under `discovery: 'search'`.
import * as z from 'zod';
import type { Problem, Variables } from '../../../runtime/index.js';
import { checkArgumentsWithZod } from '../../../runtime/shape/index.js';
import { isObject, once, parseJson } from '../../../runtime/support/index.js';
import { callToolFor, type ServedTool } from '../served-tool.js';
import { type BuiltInTool, closedObject } from './built-in.js';

export interface CallTool extends BuiltInTool {
  /** It calls only the tools that agree with it on this. */
  mutates: boolean;
}

export type InnerCall = { name: string; args: Variables } | { problems: Problem[] };

const envelope = once(() => z.strictObject({ name: z.string(), arguments: z.unknown().optional() }));

export function callTools(allowed: readonly ServedTool[]): CallTool[] {
  // OpenAI's strict mode has no open object.
  const argumentsSchema = allowed.some((tool) => tool.isInputStrict)
    ? { type: 'string', description: "A JSON object, as text, that fits the tool's inputSchema" }
    : { type: 'object', description: "What the tool's inputSchema asks for", additionalProperties: true };

  return [false, true].map((mutates) => {
    const name = callToolFor({ mutates });
    const title = mutates ? 'Call a tool that changes data' : 'Call a tool that only reads';
    return {
      name,
      mutates,
      isOffered: (visible) => visible.some((tool) => tool.mutates === mutates),
      describe: () => ({
        name,
        title,
        description: `${title}. Find it with search_tools, and read its arguments with describe_tool first.`,
        annotations: { title, readOnlyHint: !mutates, destructiveHint: mutates },
        inputSchema: closedObject({
          name: { type: 'string', description: "The tool's name" },
          arguments: argumentsSchema,
        }),
      }),
    };
  });
}

/** The inner arguments may be an object or its JSON text, whichever is advertised. */
export function readInnerCall(outer: unknown): InnerCall {
  const problems = checkArgumentsWithZod(envelope(), outer);
  if (problems.length > 0) return { problems };
  const { name, arguments: given } = outer as { name: string; arguments?: unknown };
  const args = typeof given === 'string' ? parseJson(given) : (given ?? {});
  return isObject(args) ? { name, args } : { problems: [{ path: ['arguments'], message: 'expected a JSON object' }] };
}
