// A whole number past 2^53 in a free-form request's variables was rounded on its way. Only a `Float` may be one.
import { GraphQLError, type GraphQLType, getNamedType, isInputObjectType } from 'graphql';
import { ASK_FOR_STRING, hasLostDigits } from '../../runtime/shape/index.js';

/** For a value that graphql-js has accepted, so that an `Int` is in range and each key is known. */
export function refuseLostDigits(value: unknown, type: GraphQLType | undefined, place: string): void {
  const named = getNamedType(type);
  if (hasLostDigits(value) && named?.name !== 'Float') throw new GraphQLError(`${place}: ${ASK_FOR_STRING}.`);
  if (typeof value !== 'object' || value === null) return;
  const fields = isInputObjectType(named) && !Array.isArray(value) ? named.getFields() : undefined;
  for (const [key, inner] of Object.entries(value)) {
    refuseLostDigits(inner, fields ? fields[key]?.type : named, `${place}.${key}`);
  }
}
