// Finds the whole numbers past 2^53 in a free-form request's variables. Only a `Float` may be one.
import {
  GraphQLError,
  type GraphQLSchema,
  type GraphQLType,
  getNamedType,
  isInputObjectType,
  typeFromAST,
  type VariableDefinitionNode,
} from 'graphql';
import type { Variables } from '../../runtime/shape/index.js';
import { ASK_FOR_STRING, hasLostDigits } from '../../runtime/shape/index.js';

/** For variables that graphql-js has accepted, so that an `Int` is in range and each key is known. */
export function checkDigits(
  schema: GraphQLSchema,
  definitions: readonly VariableDefinitionNode[],
  variables: Variables,
): GraphQLError[] {
  return definitions.flatMap((definition) => {
    const name = definition.variable.name.value;
    const place = placeOfLostDigits(variables[name], typeFromAST(schema, definition.type), `$${name}`);
    return place ? new GraphQLError(`${place}: ${ASK_FOR_STRING}.`, { nodes: definition }) : [];
  });
}

function placeOfLostDigits(value: unknown, type: GraphQLType | undefined, place: string): string | undefined {
  const named = getNamedType(type);
  if (hasLostDigits(value)) return named?.name === 'Float' ? undefined : place;
  if (typeof value !== 'object' || value === null) return undefined;
  const fields = isInputObjectType(named) && !Array.isArray(value) ? named.getFields() : undefined;
  for (const [key, inner] of Object.entries(value)) {
    const found = placeOfLostDigits(inner, fields ? fields[key]?.type : named, `${place}.${key}`);
    if (found) return found;
  }
  return undefined;
}
