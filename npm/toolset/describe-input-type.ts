// `describe_input_type`, which shows what a budget or a client profile left out of the input schemas.

import * as z from 'zod/v4';
import { type CallableTool, localTool } from '../runtime/call/index.js';
import type { Caller, JsonSchema, ResultData } from '../runtime/index.js';
import { inputJsonSchema, type NamedShape, printInputType, referencesOf, resolved } from '../runtime/shape/index.js';
import { forEachInSlices, memoized } from '../support/index.js';
import { createTextIndex } from '../text-search/index.js';
import { type Named, unknownName } from './names.js';

export const DESCRIBE_INPUT_TYPE = 'describe_input_type';

const POINTER_START = '#/$defs/';
const MAX_USERS_SHOWN = 10;
const MAX_MEANINGS_LENGTH = 2000;

export function describeInputType(visibleTo: (caller: Caller) => readonly Named[]): CallableTool {
  const spec = {
    name: DESCRIBE_INPUT_TYPE,
    title: 'Describe an input type',
    description: 'Shows an input type, enum or arguments that were not shown. Ask again for each "typeName" in it.',
    input: () => ({
      name: z.string().describe('A type or a tool'),
      match: z.string().optional().describe("Text to find among an enum's values."),
    }),
  };
  return localTool(spec, ({ name, match }, { caller }) =>
    describe(name.trim().replace(POINTER_START, ''), match, visibleTo(caller)),
  );
}

async function describe(asked: string, match: string | undefined, visible: readonly Named[]): Promise<ResultData> {
  // Neither a tool's name nor a type's holds a dot.
  const [, owner, name = asked] = /^([^.]+)\.(.+)$/.exec(asked) ?? [];
  const tools = owner ? visible.filter((row) => row.name === owner) : visible;
  const tool = visible.find((row) => row.name === asked);

  // Two modules, or a rule inside a type, may give one name to several types.
  const texts = new Map<Named | NamedShape, string>();
  await forEachInSlices(reachedFrom(tools), (part) => {
    if (part.name === name && 'resolve' in part) texts.set(part, JSON.stringify(schemaOf(part, match)));
  });
  if (!tool && texts.size === 0) {
    const names = new Set<string>();
    await forEachInSlices(reachedFrom(visible), (part) => names.add(part.name));
    const find = createTextIndex(() => Array.from(names, (known) => ({ name: known })));
    throw unknownName('input type or tool', asked, await find(name));
  }

  const users = new Map(Array.from(texts.values(), (text) => [text, new Set<string>()]));
  const isAmbiguous = users.size > 1;
  await forEachInSlices(isAmbiguous ? tools : [], (row) => {
    for (const part of reachedFrom([row])) users.get(texts.get(part) ?? '')?.add(row.name);
  });
  const definitions = Array.from(users, ([text, usedBy]) => ({
    typeName: name,
    ...(isAmbiguous && { usedBy: [...usedBy].slice(0, MAX_USERS_SHOWN) }),
    schema: withTypeNames(text),
  }));
  return {
    ...(isAmbiguous && { note: `Tools differ on this type. Ask for TOOL.${name} to get one tool's.` }),
    definitions: tool ? [argumentsOf(tool), ...definitions] : definitions,
  };
}

/** An enum has all its values, or those that match. What hundreds of them mean is too much to give unasked. */
function schemaOf(type: NamedShape, match: string | undefined): JsonSchema {
  const shape = resolved(type);
  if (shape.kind !== 'enum' || !(shape.excerpt || match)) return printInputType(type).schema;
  const { values, description = '' } = shape;
  const sought = match?.trim().toLowerCase() ?? '';
  const lines = description.split('\n').filter((line) => line.toLowerCase().includes(sought));
  // A line about a value starts with that value.
  const described = new Set(lines.map((line) => line.split(':', 1)[0]));
  const found = values.filter((value) => described.has(value) || value.toLowerCase().includes(sought));
  const text = lines.join('\n');
  const notes = [
    sought && `${found.length} of its ${values.length} values match.`,
    text.length > MAX_MEANINGS_LENGTH ? `To see what values mean, give ${sought ? 'a narrower ' : ''}\`match\`.` : text,
  ].filter(Boolean);
  return { type: 'string', enum: found, ...(notes.length > 0 && { description: notes.join('\n') }) };
}

/** The tools, and each input type that they reach. */
function* reachedFrom(tools: readonly Named[]): Generator<Named | NamedShape> {
  const found = new Set<Named | NamedShape>(tools);
  // A set's iterator also meets what is added on the way.
  for (const part of found) {
    for (const type of typesIn(part)) found.add(type);
    yield part;
  }
}

/** Hundreds of tools reach the same hundreds of types, so each is read once. */
const typesIn = memoized((part: Named | NamedShape): Iterable<NamedShape> => {
  if ('resolve' in part) return referencesOf(part.resolve());
  const variables = resolved(part.tool.shapes().variables);
  if (variables.kind !== 'scalar') return referencesOf(variables);
  // A tool with no operation has only its JSON Schema.
  const definitions = Object.entries(variables.json.$defs ?? {});
  return definitions.map(([name, json]) => ({ kind: 'named', name, resolve: () => ({ kind: 'scalar', json }) }));
});

function argumentsOf({ name, tool }: Named): ResultData {
  const { args } = tool.shapes();
  const { $defs: _, ...root } = args ? inputJsonSchema(args) : tool.wholeInputJsonSchema;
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
