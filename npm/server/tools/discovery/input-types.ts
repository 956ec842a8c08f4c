// `describe_input_type`, which shows what a budget or a client profile left out of the input schemas.
import type { JsonSchema, ResultData } from '../../../runtime/index.js';
import { forEachInSlices, once } from '../../../support/index.js';
import { createTextIndex, namesOf } from '../../../text-search/index.js';
import type { Row } from '../table.js';
import { type LookUp, unknownName } from './look-up.js';
import { buildTypeGraph, type InputType, type TypeGraph } from './type-graph.js';

const POINTER_START = '#/$defs/';
const MAX_USERS_SHOWN = 10;

export function describeInputType(allowed: readonly Row[]): LookUp {
  const typeGraph = once(() => buildTypeGraph(allowed));
  const nameIndex = once(async () => {
    const names = namesReachedBy(await typeGraph(), allowed);
    return createTextIndex(() => Array.from(names, (name) => ({ name })));
  });

  async function answer(given: string, visible: readonly Row[]): Promise<ResultData> {
    const asked = given.trim().replace(POINTER_START, '');
    // Neither a tool's name nor a type's holds a dot.
    const [, owner, name = asked] = /^([^.]+)\.(.+)$/.exec(asked) ?? [];
    const tools = owner ? visible.filter((tool) => tool.name === owner) : visible;
    const tool = visible.find((row) => row.name === asked);
    const graph = await typeGraph();
    const variants = await variantsOf(graph.reachedBy(tools).filter((type) => type.name === name));

    if (!tool && variants.size === 0) {
      const [findNames, known] = [await nameIndex(), namesReachedBy(graph, visible)];
      throw unknownName('input type or tool', asked, namesOf(await findNames(name, (found) => known.has(found))));
    }
    const isAmbiguous = variants.size > 1;
    const definitions = Array.from(variants, ([text, types]) => ({
      typeName: name,
      ...(isAmbiguous && {
        usedBy: graph
          .usersOf(types, tools)
          .slice(0, MAX_USERS_SHOWN)
          .map((row) => row.name),
      }),
      schema: withTypeNames(text),
    }));
    return {
      ...(isAmbiguous && { note: `Tools differ on this type. Ask for TOOL.${name} to get one tool's.` }),
      definitions: tool ? [argumentsOf(tool), ...definitions] : definitions,
    };
  }

  return {
    name: 'describe_input_type',
    title: 'Describe an input type',
    description:
      "Shows the whole JSON Schema of one input type that a tool's schema leaves out, or of a tool's arguments. " +
      'A type inside it appears as { "typeName": NAME }: ask for that name to go on.',
    parameter: ['name', 'The name of an input type, or of a tool'],
    isOffered: (visible) => visible.some(({ tool }) => tool.isInputCut),
    answer,
  };
}

/** Those of the tools, and of their types. */
function namesReachedBy(graph: TypeGraph, tools: readonly Row[]): Set<string> {
  return new Set([...graph.reachedBy(tools), ...tools].map(({ name }) => name));
}

/** The types by their schema's JSON text. */
async function variantsOf(types: readonly InputType[]): Promise<Map<string, InputType[]>> {
  const variants = new Map<string, InputType[]>();
  await forEachInSlices(types, (type) => {
    const text = JSON.stringify(type.schema());
    variants.set(text, [...(variants.get(text) ?? []), type]);
  });
  return variants;
}

function argumentsOf({ name, tool }: Row): ResultData {
  const { $defs: _, ...root } = tool.wholeInputJsonSchema;
  return { argumentsOf: name, schema: withTypeNames(JSON.stringify(root)) };
}

/** A `$ref` would point at nothing here. */
function withTypeNames(schemaText: string): JsonSchema {
  return JSON.parse(schemaText, (_key, value) => {
    if (typeof value?.$ref !== 'string' || !value.$ref.startsWith(POINTER_START)) return value;
    const { $ref, ...rest } = value;
    return { typeName: $ref.slice(POINTER_START.length), ...rest };
  });
}
