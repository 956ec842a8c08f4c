// Joins the pieces of a schema as codegen does, which takes a second `type Query` for an extension of the first.
import { type DefinitionNode, type DocumentNode, Kind, type NameNode, OperationTypeNode, print } from 'graphql';
import { needsHost } from './pointers.js';

const LISTS = ['fields', 'values', 'types', 'interfaces', 'directives', 'operationTypes', 'locations'] as const;

type Member = DefinitionNode & { name?: NameNode };
type Piece = { kind: string; name?: NameNode; description?: unknown } & { [List in (typeof LISTS)[number]]?: Member[] };

/** Unless the schema will be sorted, the order of joined members shows in the output, and codegen's has no simple rule. */
export function merge(definitions: DefinitionNode[], willSort: boolean): DocumentNode {
  const wholes = new Map<string, Piece>();
  for (const node of definitions as Piece[]) {
    const piece = { ...node, kind: node.kind.replace('Extension', 'Definition') };
    const name = (piece.kind === Kind.DIRECTIVE_DEFINITION ? '@' : '') + (piece.name?.value ?? '');
    const earlier = wholes.get(name);
    if (earlier && name && !willSort) throw needsHost(`join the pieces of ${name} under \`sort: false\``);
    wholes.set(name, earlier ? joined(name, earlier, piece) : piece);
  }
  const schema = wholes.get('');
  if (schema) wholes.set('', { ...schema, operationTypes: [...usualRoots(wholes), ...(schema.operationTypes ?? [])] });
  return { kind: Kind.DOCUMENT, definitions: [...wholes.values()] as DefinitionNode[] };
}

function joined(name: string, earlier: Piece, later: Piece): Piece {
  if (earlier.kind !== later.kind) throw new Error(`${name} is defined as two kinds of type.`);
  const whole = { ...earlier, description: later.description ?? earlier.description };
  for (const list of LISTS) {
    const members = new Map<unknown, Member>();
    for (const member of [...(earlier[list] ?? []), ...(later[list] ?? [])]) {
      const key = list === 'directives' ? member : (member.name?.value ?? member);
      const twin = members.get(key) ?? member;
      if (twin !== member && print(twin) !== print(member))
        throw needsHost(`reconcile two definitions of ${name}.${key}`);
      members.set(key, member);
    }
    whole[list] = [...members.values()];
  }
  return whole;
}

/** A type with a root's usual name is that root, unless `schema` names another. */
function usualRoots(wholes: Map<string, Piece>): Member[] {
  return Object.values(OperationTypeNode).flatMap((operation) => {
    const name = wholes.get(operation.charAt(0).toUpperCase() + operation.slice(1))?.name;
    const root = { kind: Kind.OPERATION_TYPE_DEFINITION, operation, type: { kind: Kind.NAMED_TYPE, name } };
    return name ? (root as unknown as Member) : [];
  });
}
