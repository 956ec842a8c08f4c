// The engine's steps for root-field tools. crate/src/root_fields/mod.rs is the other side.
import { type GraphQLObjectType, type GraphQLSchema, getNamedType } from 'graphql';
import * as z from 'zod/v4';
import { type Engine, type Exports, instantiate } from '#wasm';
import type { Manifest, OperationData } from '../manifest/index.js';
import { withPatterns } from '../patterns/index.js';
import type { Outline } from '../runtime/shape/index.js';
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
export type SkippedField = Engine.SkippedField;

/** The operation as it is sent. */
type Sent = { text: string };

type Refused = { problems: Engine.PathProblem[] };

export type Projection = (Sent & Pick<Manifest, 'shapes'> & { operation: OperationData }) | Refused;

interface Answer<T> {
  value: T;
  notices: string[];
}

/** The root type, and the type of each namespace on the way to the field. */
function parentsOf(schema: GraphQLSchema, { operationType, namespaces }: ListedField): string[] {
  let parent = (operationType === 'query' ? schema.getQueryType() : schema.getMutationType()) as GraphQLObjectType;
  const names = [parent.name];
  for (const name of namespaces) {
    parent = getNamedType(parent.getFields()[name]?.type) as GraphQLObjectType;
    names.push(parent.name);
  }
  return names;
}

function ask<T>(api: Api, request: Engine.RootFieldsRequest, engine: Exports = instantiate()): Answer<T> {
  const fields = 'describe' in request ? request.describe : 'starters' in request ? request.starters : [];
  const roots = new Set(fields.flatMap((field) => parentsOf(api.schema, field)));
  const { content, diagnostics } = run(
    api,
    (config, answers) => engine.rootFields(JSON.stringify(request), config, answers),
    (typeName) => 'look' in request || roots.has(typeName),
  );
  return { value: JSON.parse(content), notices: diagnostics.map(({ text }) => text) };
}

export function listRootFields(api: Api, patterns: Engine.Patterns): Answer<Engine.Listing> {
  return ask(api, { list: patterns });
}

export function describeRootFields(api: Api, fields: ListedField[]): Answer<Manifest> {
  return ask(api, { describe: fields });
}

/** For each field, its operation as a file to start from. */
export function startersOfRootFields(api: Api, fields: ListedField[]): string[] {
  return ask<string[]>(api, { starters: fields }).value;
}

/** Making an instance takes longer than most projections do, so one is kept for as long as it does not fail. */
let idleEngine: Exports | undefined;

function askIdle<T>(api: Api, request: Engine.RootFieldsRequest): T {
  const engine = idleEngine ?? instantiate();
  idleEngine = undefined;
  const { value } = ask<T>(api, request, engine);
  idleEngine = engine;
  return value;
}

const wellFormed = (texts: readonly string[]): string[] => texts.map((text) => text.toWellFormed());

export function projectRootField(api: Api, field: ListedField, paths: string[][]): Projection {
  const value = askIdle<(Sent & { result: string }) | Refused>(api, { project: [field, paths.map(wellFormed)] });
  return 'problems' in value ? value : { ...value, ...JSON.parse(value.result) };
}

/** What lies at a path, as far as a caller with these scopes may see it. */
export function lookUnderRootField(api: Api, field: ListedField, steps: string[], scopes: readonly string[]): Outline {
  return askIdle(api, { look: [field, wellFormed(steps), wellFormed(scopes)] });
}
