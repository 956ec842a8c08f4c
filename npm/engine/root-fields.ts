// The engine's three steps for root-field tools. crate/src/root_fields/mod.rs is the other side.
import * as z from 'zod/v4';
import { type Engine, type Exports, instantiate } from '#wasm';
import { withPatterns } from '../patterns/index.js';
import type { Page, VerdictRules } from '../runtime/operation/index.js';
import { fromJsonSchema } from '../support/index.js';
import { type Host, type Project, run } from './index.js';

export type Api = Omit<Project, 'documents'>;

/** What a server can answer. It evaluates no code, and names no export. */
export const runTimeHost: Host = {
  zodToJsonSchema() {
    throw new Error('root-field tools take a JSON Schema here, not a Zod expression');
  },
  checkJsonSchema: (jsonSchema, hasPatterns) =>
    void (hasPatterns ? withPatterns(jsonSchema) : fromJsonSchema(z, jsonSchema)),
  convertName: (name) => name,
  siblingPlugins: () => [],
};

export type ListedField = Engine.RootField;
export type PathProblem = Engine.PathProblem;

/** JSON as text, which is parsed only if it is needed. */
export type JsonText = string;

/** The shapes that others refer to by name. */
export type NamedShapes = Record<string, JsonText>;

export interface DescribedTool {
  title: string;
  description?: string;
  pages: Page[];
  /** The shape of its arguments. */
  input: JsonText;
  /** The JSON Schema that clients get, under a budget or a profile. */
  shownInput?: JsonText;
  isCut: boolean;
  /** A JSON Schema that leaves the root field's object open. */
  output?: JsonText;
}

export interface Described {
  /** By name. */
  tools: Record<string, DescribedTool>;
  named: NamedShapes;
}

export interface Texts {
  /** The operation as it is sent. */
  text: string;
  /** The same without what the engine adds to see the rules. */
  written: string;
}

export type Projection =
  (Texts & { result: { root: JsonText; named: NamedShapes; rules?: VerdictRules } }) | { problems: PathProblem[] };

interface Answer<T> {
  value: T;
  notices: string[];
}

function ask<T>(api: Api, request: Engine.RootFieldsRequest, engine: Exports = instantiate()): Answer<T> {
  const roots = 'describe' in request ? [api.schema.getQueryType()?.name, api.schema.getMutationType()?.name] : [];
  const { content, diagnostics } = run(
    api,
    (config, answers) => engine.rootFields(JSON.stringify(request), config, answers),
    (typeName) => roots.includes(typeName),
  );
  return { value: JSON.parse(content), notices: diagnostics.map(({ text }) => text) };
}

export function listRootFields(api: Api, patterns: Engine.Patterns): Answer<ListedField[]> {
  return ask(api, { list: patterns });
}

export function describeRootFields(api: Api, fields: ListedField[]): Answer<Described> {
  return ask(api, { describe: fields });
}

/** Making an instance takes longer than most projections do, so one is kept for as long as it does not fail. */
let idleEngine: Exports | undefined;

export function projectRootField(api: Api, field: ListedField, paths: readonly string[]): Projection {
  const request: Engine.RootFieldsRequest = { project: [field, paths.map((path) => path.toWellFormed())] };
  const engine = idleEngine ?? instantiate();
  idleEngine = undefined;
  const { value } = ask<(Texts & { result: string }) | { problems: PathProblem[] }>(api, request, engine);
  idleEngine = engine;
  return 'problems' in value ? value : { ...value, result: JSON.parse(value.result) };
}
