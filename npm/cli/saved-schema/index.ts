// Compares a project's schema with the live one, and refreshes its file where that loses nothing.
import { chmodSync, existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { GraphQLSchema, introspectionFromSchema, lexicographicSortSchema, parse } from 'graphql';
import { isDynamicPattern } from 'tinyglobby';
import { CODE_FILE, isPattern, isUrl, type Options } from '../../codegen/index.js';
import { withoutInaccessible } from '../../engine/inaccessible.js';
import { messageOf } from '../../runtime/errors/index.js';
import { readText } from '../files.js';
import { printIntrospected } from '../schema.js';
import { filesOf, loadSchema } from '../sources/index.js';
import { lossesOf } from './losses.js';

/** The `schema` of a config, and the folder from which its patterns start. */
export interface SavedSchema {
  cwd: string;
  schema: Options;
}

export interface Refresh {
  outcome: 'current' | 'written' | 'left';
  message: string;
}

const LEADING_COMMENTS = /^(?:[ \t]*(?:#.*)?\r?\n)*/;

/** Whether tools that are generated now would be the live API's. */
export async function isCurrent(saved: SavedSchema, live: GraphQLSchema): Promise<boolean> {
  const pointers = Object.keys(saved.schema);
  if (pointers.every(isUrl)) return true;
  return isSame(load(saved), live);
}

function isSame(saved: Promise<GraphQLSchema>, live: GraphQLSchema): Promise<boolean> {
  return saved.then((schema) => textOf(withoutInaccessible(schema), true) === textOf(live, true)).catch(() => false);
}

/** `others` are the live schemas of all APIs that the file stands for, as far as they answered. */
export async function refreshSchema(
  saved: SavedSchema,
  live: GraphQLSchema,
  others: (GraphQLSchema | undefined)[] = [],
): Promise<Refresh> {
  const pointers = Object.keys(saved.schema);
  if (pointers.every(isUrl)) return { outcome: 'current', message: 'The schema is a URL, so no file is stale.' };
  const asWritten = load(saved, false);
  // One that is in pieces has no order of its own, and loads only sorted.
  const loaded = asWritten.catch(() => load(saved));
  if (await isSame(loaded, live)) return { outcome: 'current', message: 'The saved schema is up to date.' };
  try {
    if (others.some((other) => other !== live && (!other || textOf(other, true) !== textOf(live, true))))
      throw new Error('It also stands for another API, whose schema may differ.');
    const file = await fileOf(saved);
    const isSorted = await asWritten.then((it) => textOf(it, false) === textOf(it, true)).catch(() => false);
    replace(file, await refreshedText(file, loaded, live, isSorted));
    return { outcome: 'written', message: `Updated ${relative('.', file)}` };
  } catch (error) {
    const message = `The saved schema is left as it is. ${messageOf(error)} Get a new one from where this one came.`;
    return { outcome: 'left', message };
  }
}

function load({ cwd, schema }: SavedSchema, sort = true): Promise<GraphQLSchema> {
  return loadSchema(schema, cwd, sort, () => Promise.reject(new Error('A part of it is a URL.')));
}

/** It need not exist yet. */
async function fileOf({ cwd, schema }: SavedSchema): Promise<string> {
  const pointers = Object.keys(schema);
  if (!pointers.every(isPattern) || pointers.some((pointer) => CODE_FILE.test(pointer)))
    throw new Error('It is not all in files of SDL or JSON.');
  const [file, ...others] = await filesOf(schema, cwd);
  if (others.length > 0) throw new Error(`It is in ${others.length + 1} files, and introspection gives one whole.`);
  const [pointer = '', other] = pointers;
  if (!file && (other || isDynamicPattern(pointer))) throw new Error('`schema` matches no file.');
  return file ?? resolve(cwd, pointer);
}

/** It keeps what it can of the file's form, so that a diff shows only what the API changed. */
async function refreshedText(
  file: string,
  saved: Promise<GraphQLSchema>,
  live: GraphQLSchema,
  isSorted: boolean,
): Promise<string> {
  const text = existsSync(file) ? await readText(file) : '';
  const old = text.trim() ? await saved : undefined;
  const schema = described(isSorted ? lexicographicSortSchema(live) : live, old?.description);
  const withLineEnds = (it: string): string => it.replace(/\r?\n/g, text.includes('\r\n') ? '\r\n' : '\n');

  const isJson = file.endsWith('.json');
  const losses = old ? lossesOf(parse(isJson ? printIntrospected(old) : text), live) : [];
  if (losses.length > 0) throw new Error(`${relative('.', file)} would lose ${losses.join(', ')}.`);
  if (!isJson) return withLineEnds(LEADING_COMMENTS.exec(text) + printIntrospected(schema));
  const data = introspectionFromSchema(schema);
  return withLineEnds(`${JSON.stringify(old && 'data' in JSON.parse(text) ? { data } : data, null, 2)}\n`);
}

function textOf(schema: GraphQLSchema, isSorted: boolean): string {
  return printIntrospected(described(isSorted ? lexicographicSortSchema(schema) : schema, undefined));
}

/** Introspection is not asked for the description of the schema as a whole. */
function described(schema: GraphQLSchema, description: string | null | undefined): GraphQLSchema {
  return new GraphQLSchema({ ...schema.toConfig(), description, assumeValid: true });
}

/** A server that watches the file never reads half of it, and a full disk leaves the old one. */
function replace(file: string, text: string): void {
  const target = existsSync(file) ? realpathSync(file) : file;
  const draft = `${target}.${process.pid}.tmp`;
  mkdirSync(dirname(target), { recursive: true });
  try {
    writeFileSync(draft, text);
    if (existsSync(target)) chmodSync(draft, statSync(target).mode);
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}
