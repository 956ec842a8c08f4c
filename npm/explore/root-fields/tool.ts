// One root field's tool. Only its name is known at first; the rest is asked of the engine on first use.
import type { ListedField } from '../../engine/root-fields.js';
import type { Operation, ToolDefinition } from '../../runtime/index.js';
import { type OpenSelection, operationTool, type ToolSource } from '../../runtime/module/index.js';
import { once } from '../../support/index.js';
import type { Project, Selected } from './projections.js';

export interface RootField {
  readonly operationType: 'query' | 'mutation';
  /** The fields that lead to it, if it is in a namespace: `['pages']` for `pages { create }`. */
  readonly namespaces?: readonly string[];
  readonly name: string;
  /** What it returns, as GraphQL writes it: `[User!]!`. */
  readonly type: string;
}

/** Its `document` is the operation with the default selection, and prints as the file that `init` writes. */
export interface RootFieldTool extends ToolDefinition {
  readonly rootField: RootField;
}

/** A root field's entry in a manifest. Its operation selects nothing. */
export interface Described {
  source: ToolSource;
  operation: Operation;
}

export type Look = OpenSelection['look'];

export function rootFieldTool(
  field: ListedField,
  described: () => Described,
  starter: () => string,
  project: Project,
  look: Look,
  isStrict: boolean,
): RootFieldTool {
  const { operationType, operationName, toolName, namespaces, name, type } = field;
  const source = once(() => ({ ...described().source, background: type }));
  const byDefault = once(() => project(field, []) as Selected);
  // A server reads the type and the name of every tool's operation, so those must not need the engine.
  const operation: Operation = {
    type: operationType,
    name: operationName,
    toolName,
    scopes: field.scopes.map((anyOf) => (anyOf.length === 1 ? (anyOf[0] as string) : { anyOf })),
    bindings: [],
    get text() {
      return byDefault().text;
    },
    get rules() {
      return byDefault().rules;
    },
    get result() {
      return byDefault().result;
    },
    get variables() {
      return described().operation.variables;
    },
    get pages() {
      return described().operation.pages;
    },
  };
  const callable = operationTool({ operation, toString: starter }, source, {
    isStrict,
    look,
    result: () => described().operation.result,
    select(paths) {
      const selected = project(field, paths);
      if ('problems' in selected) return { operation, problems: selected.problems };
      return { operation: { ...described().operation, ...selected }, problems: [] };
    },
  });
  return Object.assign(callable, {
    rootField: { operationType, ...(namespaces.length > 0 && { namespaces }), name, type },
  });
}
