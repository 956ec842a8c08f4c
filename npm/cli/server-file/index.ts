// Reads `mcp.yml`: a server's options, and where each API's tools come from.
import { dirname, relative, resolve } from 'node:path';
import * as z from 'zod/v4';
import { isPattern, type Options } from '../../codegen/index.js';
import type { ToolDefinition } from '../../runtime/index.js';
import type { ServeOptions } from '../../server/index.js';
import { type Fault, isObject, nearest, OptionsError, parseOptions, valueAt } from '../../support/index.js';
import { readText } from '../files.js';
import { isMutation } from '../mutations.js';
import { parseYaml, type YamlFile } from '../yaml.js';
import { type FileOptions, FOLDERS, readOptions } from './options.js';
import { type Origin, originOf, originOptions } from './origin.js';
import { type ApiAddress, loadTools } from './tools.js';

export type { ApiAddress } from './tools.js';

export interface ServerFile {
  /** For `serve`, with the tools loaded and the folders absolute. */
  options: ServeOptions;
  /** With their prefixes. */
  tools: { name: string }[];
  /** Gives an error about the server's options their places in the file. */
  placed(error: unknown): unknown;
}

interface OpenServerFile extends FileOptions, Pick<ServerFile, 'placed'> {
  toolsOf(index: number): Promise<ToolDefinition[]>;
}

/** `onPatterns` learns what else the server is made from, from the file's folder, before any of that is read. */
export async function readServerFile(
  path: string,
  onPatterns?: (patterns: string[]) => Promise<unknown>,
): Promise<ServerFile> {
  const { options, settings, origins, toolsOf, placed } = await openServerFile(path);
  const cwd = dirname(resolve(path));
  const patterns = patternsOf(options, origins, cwd);
  await onPatterns?.(patterns);
  const tools: ServerFile['tools'] = [];
  const views: string[] = [];
  for (const [index, { prefix }] of settings.groups.entries()) {
    for (const { name, view } of await toolsOf(index)) {
      tools.push({ name: prefix + name });
      if (typeof view === 'string') views.push(relative(cwd, view));
    }
  }
  if (views.length > 0) await onPatterns?.([...patterns, ...views]);
  return { options: options as unknown as ServeOptions, tools, placed };
}

/** Checks the file, and reads no source until `toolsOf` puts an API's tools among the options. */
export async function openServerFile(path: string, needed?: string[]): Promise<OpenServerFile> {
  const { file, top, placing } = await parseServerFile(path);
  const { options, settings, origins } = await placing([], () => readOptions(top, dirname(resolve(path)), needed));
  const groups = options.groups as Options[] | undefined;

  async function toolsOf(index: number): Promise<ToolDefinition[]> {
    const at = groups ? ['server', 'groups', index] : [];
    const tools = await placing(at, () => loadTools(origins[index] as Origin, settings.groups[index] as ApiAddress));
    for (const tool of tools) {
      if (typeof tool.view === 'string') Object.assign(tool, { view: resolve(dirname(path), tool.view) });
    }
    const own = Object.assign(groups?.[index] ?? options, { tools });
    await placing(groups ? at : ['server'], () => checkNames(own, tools));
    return tools;
  }
  return { options, settings, origins, toolsOf, placed: (error) => placed(error, file, ['server']) };
}

/** Where one API's tools come from, which needs none of the environment's variables. */
export async function readOrigin(path: string, group: string | undefined): Promise<Origin> {
  const { top, placing } = await parseServerFile(path);
  const groups = valueAt(top, ['server', 'groups']);
  const all = Array.isArray(groups) ? groups.map((it) => ({ ...it })) : [top];
  const given = groupNamed(group ?? (all.length === 1 ? '1' : undefined), all);
  const at = given === top ? [] : ['server', 'groups', all.indexOf(given)];
  await placing(at, () => parseOptions('', z.object(originOptions(given)), given));
  return originOf(given, dirname(resolve(path)));
}

/** What `--group` names: a prefix, or a place in the list. */
export function groupNamed<Group extends { prefix?: unknown }>(name: string | undefined, groups: Group[]): Group {
  const [named, twin] = groups.filter(({ prefix }) => name && prefix === name);
  const group = named && !twin ? named : groups[Number(name) - 1];
  if (group) return group;
  const names = groups.map(({ prefix }, index) => (prefix ? `${index + 1} (${prefix})` : index + 1));
  throw new Error(`Give --group the number or the prefix of one of: ${names.join(', ')}`);
}

async function parseServerFile(path: string) {
  const file = parseYaml(await readText(path), path);
  async function placing<Value>(at: PropertyKey[], work: () => Value): Promise<Awaited<Value>> {
    try {
      return await work();
    } catch (error) {
      throw placed(error, file, at);
    }
  }
  return { file, top: isObject(file.value) ? file.value : {}, placing };
}

function patternsOf(options: Options, origins: Origin[], cwd: string): string[] {
  const paths = [...FOLDERS.map((key) => options[key]), ...origins.map(({ manifest }) => manifest)];
  const pointers = origins.flatMap(({ sources }) => Object.keys({ ...sources?.schema, ...sources?.documents }));
  return [
    ...paths.flatMap((path) => (typeof path === 'string' ? relative(cwd, path) : [])),
    // What `documents` leaves out may be the schema.
    ...pointers.filter((pointer) => isPattern(pointer) && !pointer.startsWith('!')),
  ];
}

/** A misspelt name would leave its tool denied, or let it run unconfirmed. */
function checkNames(options: Options, tools: ToolDefinition[]): void {
  const lists = [
    ['mutations', 'mutation', tools.filter(isMutation)],
    ['confirm', 'tool', tools],
  ] as const;
  const faults = lists.flatMap(([key, kind, named]) => {
    const [given, names] = [options[key], named.map(({ name }) => name)];
    return (Array.isArray(given) ? given : []).flatMap((name, index) => {
      if (names.includes(name)) return [];
      const hint = names.length > 0 ? ` The nearest is ${nearest(name, names)}.` : '';
      return { path: [key, index], text: `This entry of \`${key}\` is the name of no ${kind}.${hint}` };
    });
  });
  if (faults.length > 0) throw new OptionsError(faults);
}

/** Puts a place before each fault. Any other error that starts with the name of a key is about that key. */
function placed(error: unknown, { placeOf, offsetOf }: YamlFile, at: PropertyKey[]): unknown {
  if (!(error instanceof Error)) return error;
  const key = /^`(\w+)/.exec(error.message)?.[1];
  const named: Fault[] = key ? [{ path: [key], text: error.message }] : [];
  const faults = error instanceof OptionsError ? error.faults : named;
  if (faults.length === 0) return error;
  const lines = faults
    .map(({ path, text }) => ({ offset: path.length > 0 ? offsetOf([...at, ...path]) : undefined, text }))
    .sort((a, b) => (a.offset ?? 0) - (b.offset ?? 0))
    .map(({ offset, text }) => (offset === undefined ? text : `${placeOf(offset)}: ${text}`));
  return new Error([...new Set(lines)].join('\n'), { cause: error });
}
