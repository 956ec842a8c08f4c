// Some schemas have a Query field that gives the Mutation type. What is selected there writes, though the operation
// is a query, so it would pass `mutations` and `confirm`, and be retried.
import {
  GraphQLError,
  type GraphQLNamedType,
  type GraphQLSchema,
  getNamedType,
  isAbstractType,
  isInterfaceType,
  Kind,
  type SelectionSetNode,
} from 'graphql';
import type { ChosenOperation } from './document.js';

interface Place {
  /** The type that the selections are written on. */
  type: GraphQLNamedType;
  /** Whether the object there may be of the Mutation type. */
  mayMutate: boolean;
  /** Whether the way there starts at the Query type or leads through it. */
  isInQuery: boolean;
}

/** The operation must be valid and bounded. */
export function refuseHiddenMutations(schema: GraphQLSchema, { operation, fragments }: ChosenOperation): void {
  const mutationType = schema.getMutationType();
  const root = schema.getRootType(operation.operation);
  if (!mutationType || !root) return;
  const admitsMutation = (type: GraphQLNamedType): boolean =>
    type === mutationType || (isAbstractType(type) && schema.isSubType(type, mutationType));

  function walk({ selections }: SelectionSetNode, place: Place): void {
    for (const node of selections) {
      if (node.kind !== Kind.FIELD) {
        const fragment = node.kind === Kind.FRAGMENT_SPREAD ? fragments.get(node.name.value) : node;
        const type = schema.getType(fragment?.typeCondition?.name.value ?? place.type.name) ?? place.type;
        if (fragment)
          walk(fragment.selectionSet, { ...place, type, mayMutate: place.mayMutate && admitsMutation(type) });
        continue;
      }
      const name = node.name.value;
      // Introspection's own fields are not among these.
      const field = 'getFields' in place.type ? place.type.getFields()[name] : undefined;
      if (!field) continue;
      // Where the Mutation type is a `Node`, every other node's id could not be read otherwise.
      const isIdentity = name === 'id' && isInterfaceType(place.type) && !node.arguments?.length;
      if (place.isInQuery && place.mayMutate && !isIdentity) {
        const message = `"${name}" is a mutation, so it cannot be selected through a query. Write mutation { ${name} … }.`;
        throw new GraphQLError(message, { nodes: node });
      }
      const type = getNamedType(field.type);
      const isInQuery = place.isInQuery || place.type === schema.getQueryType();
      if (node.selectionSet) walk(node.selectionSet, { type, mayMutate: admitsMutation(type), isInQuery });
    }
  }

  walk(operation.selectionSet, {
    type: root,
    mayMutate: root === mutationType,
    isInQuery: operation.operation === 'query',
  });
}
