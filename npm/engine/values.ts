// Lowers values and type references to the engine's AST, crate/src/ast.rs.
import type { ArgumentNode, ASTNode, ObjectFieldNode, StringValueNode, TypeNode, ValueNode } from 'graphql';
import { Kind } from 'graphql';

/** The engine refuses nesting past 400. What lies below this need not cross, and would overflow its stack. */
export const MAX_CROSSING_DEPTH = 402;

export type Position = [line: number, column: number];

export type Locate = (node: ASTNode) => Position;

export function lowerArgument(node: ArgumentNode | ObjectFieldNode, locate: Locate, depth: number): object {
  return { at: locate(node), name: node.name.value, value: lowerValue(node.value, locate, depth) };
}

export function lowerValue(node: ValueNode, locate: Locate, depth: number): object | 'null' {
  if (depth > MAX_CROSSING_DEPTH) return 'null';
  switch (node.kind) {
    case Kind.NULL:
      return 'null';
    case Kind.BOOLEAN:
      return { boolean: node.value };
    case Kind.INT:
      return { int: node.value };
    case Kind.FLOAT:
      return { float: node.value };
    case Kind.STRING:
      return { string: node.value.toWellFormed() };
    case Kind.ENUM:
      return { enum: node.value };
    case Kind.VARIABLE:
      return { variable: node.name.value };
    case Kind.LIST:
      return { list: node.values.map((item) => lowerValue(item, locate, depth + 1)) };
    case Kind.OBJECT:
      return { object: node.fields.map((field) => lowerArgument(field, locate, depth + 1)) };
  }
}

export function printType(node: TypeNode): string {
  if (node.kind === 'NamedType') return node.name.value;
  return node.kind === 'ListType' ? `[${printType(node.type)}]` : `${printType(node.type)}!`;
}

/** An empty description counts as none. */
export function cleanDescription(description: StringValueNode | string | null | undefined): string | undefined {
  const text = typeof description === 'string' ? description : description?.value;
  return text?.toWellFormed().trim() || undefined;
}
