import {
  type DocumentNode,
  executeSync,
  type GraphQLArgument,
  type GraphQLField,
  type GraphQLOutputType,
  type GraphQLSchema,
  getNullableType,
  isAbstractType,
  isEnumType,
  isListType,
  isRequiredArgument,
  isScalarType,
  TypeInfo,
  visit,
  visitWithTypeInfo,
} from 'graphql';

export interface Random {
  chance(probability: number): boolean;
  pick<T>(items: readonly T[]): T | undefined;
}

export function seeded(seed: number): Random {
  let state = seed;
  const next = (): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  return { chance: (probability) => next() < probability, pick: (items) => items[Math.floor(next() * items.length)] };
}

/** What graphql-js answers when each resolver makes up a value. */
export function madeUpData(schema: GraphQLSchema, document: DocumentNode, random: Random): unknown {
  function madeUp(wrapped: GraphQLOutputType): unknown {
    const type = getNullableType(wrapped);
    if (type === wrapped && random.chance(0.1)) return null;
    if (isListType(type)) return [madeUp(type.ofType)];
    if (isEnumType(type)) return random.pick(type.getValues())?.value;
    if (isAbstractType(type)) return { __typename: random.pick(schema.getPossibleTypes(type))?.name };
    return isScalarType(type) ? 1 : {};
  }

  // With no variables to make up, no field may ask for its arguments.
  const bare = visit(document, { VariableDefinition: () => null, Argument: () => null });
  const fields = new Map<GraphQLField<unknown, unknown>, readonly GraphQLArgument[]>();
  const types = new TypeInfo(schema);
  const clear = (): void => {
    const field = types.getFieldDef();
    if (!field?.args.some(isRequiredArgument)) return;
    fields.set(field, field.args);
    field.args = [];
  };
  visit(bare, visitWithTypeInfo(types, { Field: clear }));
  const { data, errors } = executeSync({
    schema,
    document: bare,
    fieldResolver: (_, __, ___, it) => madeUp(it.returnType),
  });
  for (const [field, args] of fields) field.args = args;
  if (errors) throw errors[0];
  return data;
}
