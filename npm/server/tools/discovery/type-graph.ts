// Which input types the tools reach. Hundreds of tools reach the same hundreds of types, so each type is read once,
// and printed only when it is asked for.
import {
  type JsonSchema,
  type NamedShape,
  printInputType,
  referencesOf,
  resolved,
  type Shape,
} from '../../../runtime/shape/index.js';
import { forEachInSlices } from '../../../support/index.js';
import type { Row } from '../table.js';

export interface InputType {
  name: string;
  schema(): JsonSchema;
  /** The types of its fields. */
  inner: InputType[];
  /** The types that have a field of this one. */
  outer: InputType[];
}

export interface TypeGraph {
  /** Two modules, or a rule inside a type, may give one name to several. */
  reachedBy(tools: readonly Row[]): InputType[];
  /** Those of the tools that reach any of the types. */
  usersOf(types: readonly InputType[], tools: readonly Row[]): Row[];
}

export async function buildTypeGraph(rows: readonly Row[]): Promise<TypeGraph> {
  const types = new Map<NamedShape, InputType>();
  const argumentTypes = new Map<Row, InputType[]>();

  function typesIn(shape: Shape): InputType[] {
    return Array.from(referencesOf(shape), (named) => {
      const type = types.get(named) ?? inputType(named.name, () => printInputType(named).schema);
      types.set(named, type);
      return type;
    });
  }

  await forEachInSlices(rows, (row) => {
    const variables = resolved(row.tool.shapes().variables);
    // A tool with no operation has only its JSON Schema.
    argumentTypes.set(row, variables.kind === 'scalar' ? definitionsOf(variables.json) : typesIn(variables));
  });
  await forEachInSlices(types, ([named, type]) => {
    type.inner = typesIn(named.resolve());
    for (const inner of type.inner) inner.outer.push(type);
  });

  const argumentTypesOf = (row: Row): InputType[] => argumentTypes.get(row) ?? [];
  return {
    reachedBy: (tools) => [...follow(tools.flatMap(argumentTypesOf), 'inner')],
    usersOf(used, tools) {
      const holders = follow(used, 'outer');
      return tools.filter((row) => argumentTypesOf(row).some((type) => holders.has(type)));
    },
  };
}

function inputType(name: string, schema: () => JsonSchema): InputType {
  return { name, schema, inner: [], outer: [] };
}

function definitionsOf({ $defs = {} }: JsonSchema): InputType[] {
  return Object.entries($defs as Record<string, JsonSchema>).map(([name, schema]) => inputType(name, () => schema));
}

function follow(start: readonly InputType[], direction: 'inner' | 'outer'): Set<InputType> {
  const found = new Set(start);
  // A set's iterator also meets what is added on the way.
  for (const type of found) for (const next of type[direction]) found.add(next);
  return found;
}
