// Checks what the file holds. What stands under `server` is judged by `serve`'s own schema.
import { resolve } from 'node:path';
import * as z from 'zod/v4';
import type { Options } from '../../codegen/index.js';
import type { ServeOptions } from '../../server/index.js';
import { parseServeOptions, type ServeSettings, serveOptionNames } from '../../server/node/index.js';
import {
  checked,
  type Fault,
  isObject,
  isTextList,
  OptionsError,
  optionsObject,
  parseOptions,
  unknownOption,
  valueAt,
  withoutEffect,
} from '../../support/index.js';
import { ORIGIN_KEYS, type Origin, originOf, originOptions } from './origin.js';
import { fillVariables } from './variables.js';

export const FOLDERS = ['prompts', 'resources', 'skills'];

/** `serve` takes objects of a program for these. The schema marks those that take a function. */
const CODE_KEYS = ['tools', 'context', 'graphql'];

export interface FileOptions {
  /** For `serve`, with no tools yet. */
  options: Options;
  settings: ServeSettings;
  /** One for each of the settings' groups. */
  origins: Origin[];
}

/**
 * Throws an `OptionsError` with every fault, whose paths start at the top of the file. With `needed`, any other option
 * that lacks a variable is no fault, and becomes `undefined`.
 */
export function readOptions(top: Options, cwd: string, needed?: string[]): FileOptions {
  const server = isObject(top.server) ? top.server : {};
  const groups = Array.isArray(server.groups) ? server.groups : undefined;
  const hasGroups = server.groups !== undefined;
  const faults = faultsOfTop(top, hasGroups);

  const withoutOrigin = (group: unknown, index: number): unknown => {
    if (!isObject(group)) return group;
    const at = ['server', 'groups', index];
    faults.push(...faultsAt(at, () => parseOptions('', z.object(originOptions(group)), group)));
    return { ...ownOptions(group, at), tools: [] };
  };
  function ownOptions(given: Options, at: PropertyKey[]): Options {
    for (const key of CODE_KEYS) if (key in given) faults.push(takesCode([...at, key]));
    return Object.fromEntries(Object.entries(given).filter(([key]) => ![...ORIGIN_KEYS, ...CODE_KEYS].includes(key)));
  }
  const place = hasGroups ? 'in each group' : 'at the top of the file, beside `server`';
  for (const key of ORIGIN_KEYS)
    if (key in server) faults.push({ path: ['server', key], text: `\`${key}\` belongs ${place}.` });

  const apis = hasGroups ? { groups: groups?.map(withoutOrigin) ?? server.groups } : { tools: [] };
  const filled = fillVariables<Options>({ ...ownOptions(server, ['server']), ...apis });
  const { value: options, retype } = filled;
  const unfilled: Fault[] = [];
  for (const fault of filled.faults) {
    const owner = fault.path[0] === 'groups' && fault.path.length > 2 ? fault.path.slice(0, 2) : [];
    const key = String(fault.path[owner.length]);
    if (!needed || !fault.isUnset || key === 'groups' || needed.includes(key)) unfilled.push(fault);
    else (valueAt(options, owner) as Options)[key] = undefined;
  }
  for (const key of FOLDERS)
    if (options[key] && typeof options[key] === 'string') options[key] = resolve(cwd, options[key]);
  // An empty entry stays so, to be refused: a variable that is not set must not open the file's own folder.
  if (isTextList(options.uploadFolders))
    options.uploadFolders = options.uploadFolders.map((it) => it && resolve(cwd, it));

  // A variable is text unless its option refuses that, so a key or a version of digits stays as it is.
  let settings: ServeSettings | undefined;
  let refused: Fault[];
  do {
    refused = faultsAt([], () => {
      settings = parseServeOptions(options as unknown as ServeOptions);
    });
  } while (refused.filter(({ path }) => retype(path)).length > 0);

  const holdsUnfilled = ({ path }: Fault): boolean =>
    unfilled.some((other) => path.every((step, index) => String(step) === other.path[index]));
  const ofServer = [...unfilled, ...refused.filter((fault) => !holdsUnfilled(fault))];
  if (isObject(top.server))
    faults.push(...ofServer.map((it) => inTermsOfFile({ ...it, path: ['server', ...it.path] })));
  if (!settings || faults.length > 0) throw new OptionsError(faults);
  return { options, settings, origins: (groups ?? [top]).map((given) => originOf(given, cwd)) };
}

function faultsOfTop(top: Options, hasGroups: boolean): Fault[] {
  const origin = originOptions(top);
  const schema = optionsObject({
    ...(hasGroups ? withoutEffect(origin, 'has no effect with `groups`. Put it in each group') : origin),
    server: checked("the server's options, of which `endpoint` or `groups` is required", isObject),
  });
  return faultsAt([], () => parseOptions('', schema, top)).map((fault) => {
    const [key, inner] = fault.path;
    const isMisplaced = fault.known && !inner && serveOptionNames().includes(String(key));
    return isMisplaced
      ? { ...fault, text: `\`${String(key)}\` belongs under \`${key === 'tools' ? 'config' : 'server'}\`.` }
      : fault;
  });
}

function faultsAt(at: PropertyKey[], parse: () => unknown): Fault[] {
  try {
    parse();
    return [];
  } catch (error) {
    if (!(error instanceof OptionsError)) throw error;
    return error.faults.map((fault) => ({ ...fault, path: [...at, ...fault.path] }));
  }
}

function takesCode(path: PropertyKey[]): Fault {
  const text = `\`${String(path.at(-1))}\` takes code, which this file cannot hold. It needs a program that calls \`serve\`.`;
  return { path, text };
}

function inTermsOfFile(fault: Fault): Fault {
  const { path, text, known } = fault;
  if (fault.takesCode) return takesCode(path);
  const isInGroup = path.length === 4 && path[1] === 'groups';
  if (known && isInGroup) return { ...unknownOption(path.slice(1), [...known, ...ORIGIN_KEYS]), path };
  // That `schema` is one with resolvers.
  return { path, text: text.replace(', unless there is a `schema`', '') };
}
