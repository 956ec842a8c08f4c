// The schema as the model sees it: without what is marked `@inaccessible`.
import { type GraphQLNamedType, GraphQLSchema, isEnumType, isInputObjectType } from 'graphql';
import { type Inaccessible, inaccessibleIn, withoutInaccessible } from '../../engine/inaccessible.js';

const HAS_HIDDEN_PARTS = 'graphqlCodegenMcpHasHiddenParts';

export function shownSchema(given: GraphQLSchema): GraphQLSchema {
  const inaccessible = inaccessibleIn(given);
  const hides = Object.values(given.getTypeMap()).some((type) => hidesPartOf(type, inaccessible));
  const config = (hides ? withoutInaccessible(given) : given).toConfig();
  // `validate` would judge the schema too, and real ones break rules that have no bearing on a query.
  return new GraphQLSchema({ ...config, extensions: { [HAS_HIDDEN_PARTS]: hides }, assumeValid: true });
}

export function hasHiddenParts(shown: GraphQLSchema): boolean {
  return shown.extensions[HAS_HIDDEN_PARTS] === true;
}

function hidesPartOf(type: GraphQLNamedType, inaccessible: Inaccessible): boolean {
  if (inaccessible.type(type)) return true;
  if (isEnumType(type)) return type.getValues().some(inaccessible.enumValue);
  if (isInputObjectType(type)) return Object.values(type.getFields()).some(inaccessible.inputValue);
  if (!('getFields' in type)) return false;
  return Object.values(type.getFields()).some(
    (field) => inaccessible.field(field, type) || field.args.some(inaccessible.inputValue),
  );
}
