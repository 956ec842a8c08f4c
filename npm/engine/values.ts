// Writes what documents and schemas both hold, in the order that crate/src/wasm/wire.rs reads.
import type { ArgumentNode, ASTNode, ObjectFieldNode, ValueNode } from 'graphql';
import { TAGS, type Wire } from './wire.js';

/** The engine refuses nesting past 400. What lies below this need not cross, and would overflow its stack. */
export const MAX_CROSSING_DEPTH = 402;

export type Position = [line: number, column: number];

export type Locate = (node: ASTNode) => Position;

const VALUE_TAGS: Record<`${ValueNode['kind']}`, number> = {
  NullValue: TAGS.Value.Null,
  BooleanValue: TAGS.Value.Boolean,
  IntValue: TAGS.Value.Int,
  FloatValue: TAGS.Value.Float,
  StringValue: TAGS.Value.String,
  EnumValue: TAGS.Value.Enum,
  Variable: TAGS.Value.Variable,
  ListValue: TAGS.Value.List,
  ObjectValue: TAGS.Value.Object,
};

/** A type is its wrappers from the outside in, then its name. */
export const TYPE_TAGS = {
  NamedType: TAGS.TypePart.Named,
  NonNullType: TAGS.TypePart.NonNull,
  ListType: TAGS.TypePart.List,
};

export function writeArguments(
  wire: Wire,
  nodes: readonly (ArgumentNode | ObjectFieldNode)[],
  locate: Locate,
  depth: number,
): void {
  wire.numbers.push(nodes.length);
  for (const node of nodes) {
    const at = locate(node);
    wire.numbers.push(at[0], at[1], wire.name(node.name.value));
    writeValue(wire, node.value, locate, depth);
  }
}

export function writeValue(wire: Wire, node: ValueNode, locate: Locate, depth: number): void {
  const { numbers } = wire;
  const isTooDeep = depth > MAX_CROSSING_DEPTH;
  numbers.push(VALUE_TAGS[isTooDeep ? 'NullValue' : node.kind]);
  if (isTooDeep || node.kind === 'NullValue') return;

  if (node.kind === 'Variable') numbers.push(wire.name(node.name.value));
  else if (node.kind === 'BooleanValue') numbers.push(node.value ? 1 : 0);
  else if (node.kind === 'ObjectValue') writeArguments(wire, node.fields, locate, depth + 1);
  else if (node.kind !== 'ListValue') numbers.push(wire.text(node.value));
  else {
    numbers.push(node.values.length);
    for (const item of node.values) writeValue(wire, item, locate, depth + 1);
  }
}

/** An empty description counts as none. */
export function descriptionId(wire: Wire, description: string | null | undefined): number {
  return wire.text(description?.trim() || undefined);
}
