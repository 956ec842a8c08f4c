// A client's arguments on their way to `runTool`.

import { isObject } from '../../support/index.js';
import { invalidArguments } from '../errors/index.js';
import { asPlain, type Problem, type ReadArguments, type Variables } from '../shape/index.js';
import type { Api } from './api.js';
import type { CallableTool } from './tool.js';
import type { WithUploads } from './uploads.js';

/** Registered, so that a tool and its runtime may come from different copies of this package. */
const AS_GIVEN = Symbol.for('graphql-codegen-mcp.asGiven');

/** Without these keys, unless the tool has an argument of that name. */
export function withoutKeys(tool: CallableTool, args: Variables, keys: readonly string[]): Variables {
  if (!isObject(args) || !keys.some((key) => Object.hasOwn(args, key))) return args;
  const [kept, names] = [{ ...args }, argumentNames(tool)];
  for (const key of keys) if (!names.includes(key)) delete kept[key];
  return kept;
}

/**
 * What an SDK hands to a handler that is registered with `tool.config`: plain variables. Only a runtime knows whether it
 * ignores an unknown key, so those are refused later: by that runtime, or as any other handler reads an argument.
 */
export function readForSdk(tool: CallableTool, given: Variables): [Variables, Problem[]] {
  const { variables, problems } = tool.readArguments(given);
  if (problems.length === 0) return [asPlain(tool, variables), []];
  if (tool.readArguments(withoutKeys(tool, given, Object.keys(given))).problems.length > 0) return [given, problems];

  function get(): never {
    throw invalidArguments(tool.name, problems);
  }
  // A promise would ask for `then`.
  const keys = [...argumentNames(tool), ...Object.keys(given)].filter((key) => key !== 'then');
  const refusing = Object.fromEntries(keys.map((key) => [key, { get, enumerable: true }]));
  return [Object.defineProperties({}, { ...refusing, [AS_GIVEN]: { value: given } }), []];
}

/** For arguments that have files. */
export async function withUploads(api: Api, toolName: string, read: ReadArguments): Promise<WithUploads> {
  return (await import('./uploads.js')).openUploads(api, toolName, read);
}

/** What a runtime reads of a handler's arguments. */
export function asGiven(args: unknown): Variables {
  return Object(args)[AS_GIVEN] ?? args ?? {};
}

function argumentNames({ wholeInputJsonSchema }: CallableTool): string[] {
  return Object.keys(wholeInputJsonSchema.properties ?? {});
}
