// The tools that answer from the server's table. Their schemas are flat and closed, to suit any client.
import * as z from 'zod/v4';
import { type CallableTool, localTool } from '../../../runtime/call/index.js';
import { type Caller, OperationError, type ResultData, type Variables } from '../../../runtime/index.js';
import type { Row } from '../table.js';

const MAX_SUGGESTIONS = 5;

export interface LookUp {
  name: string;
  title: string;
  description: string;
  /** The name and description of its one required argument. */
  parameter: [string, string];
  /** Its other arguments. */
  options?(): z.ZodRawShape;
  /** `visible` holds the tools that the caller may see. */
  isOffered(visible: readonly Row[]): boolean;
  answer(text: string, visible: readonly Row[], options: Variables): Promise<ResultData>;
}

export function lookUpTool(lookUp: LookUp, visibleTo: (caller: Caller) => readonly Row[]): CallableTool {
  const [key, about] = lookUp.parameter;
  const input = (): z.ZodRawShape => ({ [key]: z.string().describe(about), ...lookUp.options?.() });
  return localTool({ ...lookUp, input }, (args, { caller }) =>
    lookUp.answer(args[key] as string, visibleTo(caller), args),
  );
}

export function unknownName(kind: string, name: string, nearest: string[]): OperationError {
  const advice = nearest.length > 0 ? ` The nearest are: ${nearest.slice(0, MAX_SUGGESTIONS).join(', ')}.` : '';
  return new OperationError('arguments', `No ${kind} is named ${JSON.stringify(name.slice(0, 128))}.${advice}`);
}
