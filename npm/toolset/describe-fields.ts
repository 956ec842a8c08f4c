// How a model asks what lies under a path of a tool's result.
import { closest } from 'fastest-levenshtein';
import * as z from 'zod/v4';
import { type CallableTool, localTool, scopesOf } from '../runtime/call/index.js';
import { OperationError } from '../runtime/errors/index.js';
import type { Caller } from '../runtime/operation/index.js';
import { readPaths } from '../runtime/shape/index.js';
import type { Named } from './names.js';

export const DESCRIBE_FIELDS = 'describe_fields';

/** Each may list thousands of bytes. */
const MAX_PATHS = 20;

interface Found {
  path: string;
  fields?: string;
  value?: string;
}

export function pathInput(): z.ZodString {
  return z.string().describe('In its result, such as a.b, or * for the top');
}

/** Whether only `describe_fields` could show all that the tool's `fields` may name. */
export function hasOpenPaths(tool: CallableTool): boolean {
  return !!tool.paths?.isOpen && tool.paths.argument() !== undefined;
}

/** For a list of tools. In search mode, `describe_tool` takes a path instead. */
export function describeFields(visibleTo: (caller: Caller) => readonly Named[]): CallableTool {
  const spec = {
    name: DESCRIBE_FIELDS,
    title: 'Describe the fields under a path',
    description: "Lists what a tool's `fields` argument may name under a path, such as one that is shown as a.*",
    input: () => ({ name: z.string().describe('The name of the tool'), path: pathInput() }),
  };
  return localTool(spec, ({ name, path }, { caller }) => {
    const visible = visibleTo(caller);
    const found = visible.find((other) => other.name === name);
    if (found) return describePaths(found, path, caller);
    // MCP allows no longer name.
    const [given, names] = [name.slice(0, 128).toWellFormed(), visible.map((other) => other.name)];
    const advice = names.length > 0 ? ` The nearest is ${closest(given, names)}.` : '';
    throw new OperationError('arguments', `There is no tool named ${JSON.stringify(given)}.${advice}`);
  });
}

/** A line for each path of `entry`. */
export function describePaths(named: Named, entry: string, caller: Caller): string {
  return outlinesAt(named, entry, caller)
    .map(({ path, fields, value }) => `${path}: ${fields ?? value}`)
    .join('\n');
}

/** They have only what the caller may read. It throws if a path leads nowhere. */
export function outlinesAt({ name, tool }: Named, entry: string, caller: Caller): Found[] {
  function refuse(reason: string): never {
    throw new OperationError('arguments', `Cannot show that path of ${name}: ${reason}`);
  }
  const look = tool.paths?.look ?? refuse('its result has no paths');
  const { paths, problems } = readPaths([entry.trim() || '*']);
  if (problems[0]) refuse(problems[0].message);
  if (paths.length === 0) refuse('expected names joined by dots');
  if (paths.length > MAX_PATHS) refuse(`ask for at most ${MAX_PATHS} paths at once`);
  return paths.map(({ steps }) => {
    const outline = look(steps, scopesOf(caller) ?? []);
    return 'problem' in outline ? refuse(outline.problem) : { path: steps.join('.') || '*', ...outline };
  });
}
