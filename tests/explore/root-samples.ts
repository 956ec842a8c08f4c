import {
  type DocumentNode,
  executeSync,
  type GraphQLOutputType,
  type GraphQLSchema,
  getNullableType,
  isAbstractType,
  isEnumType,
  isListType,
  isScalarType,
  visit,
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

  // With no variables to make up, the root field must not ask for its arguments.
  const bare = visit(document, { VariableDefinition: () => null, Argument: () => null });
  const [operation] = bare.definitions;
  if (operation?.kind !== 'OperationDefinition') throw new Error('Expected an operation');
  const [selection] = operation.selectionSet.selections;
  const field =
    selection?.kind === 'Field' && schema.getRootType(operation.operation)?.getFields()[selection.name.value];
  if (!field) throw new Error('Expected a root field');
  const { args } = field;
  field.args = [];
  const { data, errors } = executeSync({
    schema,
    document: bare,
    fieldResolver: (_, __, ___, it) => madeUp(it.returnType),
  });
  field.args = args;
  if (errors) throw errors[0];
  return data;
}
