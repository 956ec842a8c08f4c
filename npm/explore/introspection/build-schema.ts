// A schema from the answer to introspection. Some servers print a default as JSON, without its quotes, or not at all.
// The API applies its defaults itself, so one that cannot be read is left out, and its input becomes nullable to stay
// optional.
import {
  astFromValue,
  buildClientSchema,
  type GraphQLInputType,
  GraphQLList,
  GraphQLNonNull,
  type GraphQLSchema,
  type IntrospectionInputTypeRef,
  type IntrospectionInputValue,
  type IntrospectionQuery,
  type IntrospectionSchema,
  parseConstValue,
  valueFromAST,
} from 'graphql';
import { valueAt } from '../../support/index.js';

export interface Introspection {
  data: IntrospectionQuery;
  errors?: unknown;
}

/** It changes `data`. */
export function schemaFromIntrospection({ data, errors }: Introspection): GraphQLSchema {
  const inputTypes = inputTypesOf(data.__schema);
  const unprinted = new Set([errors].flat().map((error) => holderOfFailedDefault(data, error)));
  for (const input of inputsOf(data.__schema)) {
    const isLost = input.defaultValue == null ? unprinted.has(input) : !hasUsableDefault(input, inputTypes);
    if (isLost) Object.assign(input, withoutDefault(input));
  }
  // Real schemas break rules that have no bearing on a client: GitHub's fails graphql 17's `validateSchema`.
  return buildClientSchema(data, { assumeValid: true });
}

function inputsOf({ types, directives }: IntrospectionSchema): IntrospectionInputValue[] {
  const fields = types.flatMap((type) => ('fields' in type && type.fields) || []);
  const inputFields = types.flatMap((type) => ('inputFields' in type && type.inputFields) || []);
  return [...fields, ...(directives ?? [])].flatMap(({ args }) => args ?? []).concat(inputFields);
}

function withoutDefault(input: IntrospectionInputValue): IntrospectionInputValue {
  return { ...input, defaultValue: null, type: input.type.kind === 'NON_NULL' ? input.type.ofType : input.type };
}

/** A server that fails to print a default gives null, and an error with its path. */
function holderOfFailedDefault(data: IntrospectionQuery, error: unknown): unknown {
  const path = valueAt(error, ['path']);
  return Array.isArray(path) && path.at(-1) === 'defaultValue' ? valueAt(data, path.slice(0, -1)) : undefined;
}

/** The types that a default may have. They have no defaults themselves, so none can fail them. */
function inputTypesOf({ types }: IntrospectionSchema): GraphQLSchema {
  const plain = (input: IntrospectionInputValue) => (input.defaultValue == null ? input : withoutDefault(input));
  const kept = types
    .filter(({ kind }) => kind === 'SCALAR' || kind === 'ENUM' || kind === 'INPUT_OBJECT')
    .map((type) => (type.kind === 'INPUT_OBJECT' ? { ...type, inputFields: type.inputFields.map(plain) } : type));
  return buildClientSchema({ __schema: { types: kept } as unknown as IntrospectionSchema }, { assumeValid: true });
}

/** It must be a value of its type, and one that `printSchema` can write again. */
function hasUsableDefault({ type: reference, defaultValue }: IntrospectionInputValue, types: GraphQLSchema): boolean {
  try {
    const type = typeOf(reference, types);
    return astFromValue(valueFromAST(parseConstValue(defaultValue as string), type), type) != null;
  } catch {
    return false;
  }
}

function typeOf(reference: IntrospectionInputTypeRef, types: GraphQLSchema): GraphQLInputType {
  if (reference.kind === 'LIST') return new GraphQLList(typeOf(reference.ofType, types));
  if (reference.kind === 'NON_NULL') return new GraphQLNonNull(typeOf(reference.ofType, types));
  return types.getType(reference.name) as GraphQLInputType;
}
