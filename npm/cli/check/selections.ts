// What a document selects of a live schema, as its server would collect it.
import {
  type DocumentNode,
  doTypesOverlap,
  GraphQLNonNull,
  type GraphQLObjectType,
  type GraphQLOutputType,
  type GraphQLSchema,
  GraphQLString,
  getNamedType,
  isAbstractType,
  isCompositeType,
  isObjectType,
  Kind,
  type SelectionSetNode,
} from 'graphql';

export interface Selected {
  type: GraphQLOutputType;
  selectionSets: SelectionSetNode[];
}

export interface SelectedField extends Selected {
  /** As in `Order.cents`. */
  coordinate: string;
}

/** Gives each object type that a value may have, with its fields by response key. One that is gone is undefined. */
export type Selector = (selected: Selected) => [GraphQLObjectType, Map<string, SelectedField | undefined>][];

const TYPENAME = new GraphQLNonNull(GraphQLString);

export function createSelector({ definitions }: DocumentNode, schema: GraphQLSchema): Selector {
  const fragments = new Map(
    definitions.flatMap((node) => (node.kind === Kind.FRAGMENT_DEFINITION ? [[node.name.value, node] as const] : [])),
  );

  function fieldsOf(member: GraphQLObjectType, selectionSets: SelectionSetNode[]) {
    const fields = new Map<string, SelectedField | undefined>();
    const reached = new Set(selectionSets);
    for (const { selections } of reached) {
      for (const node of selections) {
        if (node.kind === Kind.FIELD) {
          const [name, key] = [node.name.value, (node.alias ?? node.name).value];
          const type = name === '__typename' ? TYPENAME : member.getFields()[name]?.type;
          const selectionSets = (fields.get(key)?.selectionSets ?? []).concat(node.selectionSet ?? []);
          fields.set(key, type && { coordinate: `${member}.${name}`, type, selectionSets });
          continue;
        }
        const fragment = node.kind === Kind.INLINE_FRAGMENT ? node : fragments.get(node.name.value);
        const on = fragment?.typeCondition ? schema.getType(fragment.typeCondition.name.value) : member;
        if (fragment && isCompositeType(on) && doTypesOverlap(schema, on, member)) reached.add(fragment.selectionSet);
      }
    }
    return fields;
  }

  return ({ type, selectionSets }) => {
    const named = getNamedType(type);
    const members = isAbstractType(named) ? schema.getPossibleTypes(named) : [named].filter(isObjectType);
    return members.map((member) => [member, fieldsOf(member, selectionSets)]);
  };
}
