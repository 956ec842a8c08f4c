// The tools that the server adds. Their schemas are flat and closed, with every key required, to suit any client.
import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { invalidArguments } from '../../../runtime/errors/index.js';
import { type JsonSchema, OperationError, type ResultData, type Variables } from '../../../runtime/index.js';
import { checkArgumentsWithZod } from '../../../runtime/shape/index.js';
import { once } from '../../../runtime/support/index.js';
import type { ServedTool } from '../served-tool.js';

const MAX_SUGGESTIONS = 5;

export interface BuiltInTool {
  name: string;
  /** `visible` holds the tools that the caller may see. */
  isOffered(visible: readonly ServedTool[]): boolean;
  describe(): ListedTool;
}

/** It answers from the table of tools, and calls no API. */
export interface LookUpTool extends BuiltInTool {
  answer(args: Variables, visible: readonly ServedTool[]): Promise<ResultData>;
}

interface LookUp extends Pick<BuiltInTool, 'name' | 'isOffered'> {
  title: string;
  description: string;
  /** The name and description of its one argument. */
  parameter: [string, string];
  answer(text: string, visible: readonly ServedTool[]): Promise<ResultData>;
}

export function lookUpTool({ name, title, description, parameter, isOffered, answer }: LookUp): LookUpTool {
  const [key, about] = parameter;
  const input = once(() => z.strictObject({ [key]: z.string() }));
  return {
    name,
    isOffered,
    describe: () => ({
      name,
      title,
      description,
      annotations: { title, readOnlyHint: true, destructiveHint: false, openWorldHint: false },
      inputSchema: closedObject({ [key]: { type: 'string', description: about } }),
    }),
    async answer(args, visible) {
      const problems = checkArgumentsWithZod(input(), args);
      if (problems.length > 0) throw invalidArguments(name, problems);
      return answer(args[key] as string, visible);
    },
  };
}

export function closedObject(properties: Record<string, JsonSchema>): ListedTool['inputSchema'] {
  const schema = { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
  return schema as ListedTool['inputSchema'];
}

export function unknownName(kind: string, name: string, nearest: string[]): OperationError {
  const advice = nearest.length > 0 ? ` The nearest are: ${nearest.slice(0, MAX_SUGGESTIONS).join(', ')}.` : '';
  return new OperationError('arguments', `No ${kind} is named ${JSON.stringify(name.slice(0, 128))}.${advice}`);
}
