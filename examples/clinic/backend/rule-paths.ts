import {
  type GraphQLNamedType,
  type GraphQLSchema,
  getNamedType,
  isInterfaceType,
  isObjectType,
  Kind,
  parse,
  type SelectionSetNode,
} from 'graphql';
import type { Permission } from './permissions.js';

/** Throws unless each row rule is at a field that takes `cond`, since DataSpace applies the rule through that. */
export function checkRulePaths({ name, body, pathConditions }: Permission, schema: GraphQLSchema): void {
  const filtered = pathsThatTakeCond(body, schema);
  for (const path of pathConditions.keys()) {
    if (!filtered.includes(path)) throw new Error(`${name} has a rule at ${path}, where no field takes cond`);
  }
}

function pathsThatTakeCond(body: string, schema: GraphQLSchema): string[] {
  const { definitions } = parse(body);
  const fragments = definitions.filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION);

  function inside(set: SelectionSetNode | undefined, type: GraphQLNamedType | null | undefined): string[] {
    return (set?.selections ?? []).flatMap((selection) => {
      if (selection.kind !== Kind.FIELD) {
        const fragment =
          selection.kind === Kind.INLINE_FRAGMENT
            ? selection
            : fragments.find(({ name }) => name.value === selection.name.value);
        const on = fragment?.typeCondition?.name.value;
        return inside(fragment?.selectionSet, on ? schema.getType(on) : type);
      }
      const field = isObjectType(type) || isInterfaceType(type) ? type.getFields()[selection.name.value] : undefined;
      const key = (selection.alias ?? selection.name).value;
      const below = inside(selection.selectionSet, getNamedType(field?.type)).map((path) => `${key}.${path}`);
      return field?.args.some(({ name }) => name === 'cond') ? [key, ...below] : below;
    });
  }

  return definitions
    .filter((definition) => definition.kind === Kind.OPERATION_DEFINITION)
    .flatMap(({ operation, selectionSet }) => inside(selectionSet, schema.getRootType(operation)));
}
