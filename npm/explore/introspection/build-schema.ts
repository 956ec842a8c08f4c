// A schema from the answer to introspection. Some servers print a default as JSON, without its quotes, or not at all.
// JSON has one reading. The API applies its defaults itself, so one that cannot be read is left out, and its input
// becomes nullable to stay optional.
import {
  astFromValue,
  buildClientSchema,
  coerceInputValue,
  type GraphQLInputType,
  GraphQLList,
  GraphQLNonNull,
  type GraphQLSchema,
  type IntrospectionInputTypeRef,
  type IntrospectionInputValue,
  type IntrospectionQuery,
  type IntrospectionSchema,
  parseConstValue,
  print,
  type ValueNode,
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
    if (input.defaultValue == null && !unprinted.has(input)) continue;
    const defaultValue = input.defaultValue == null ? undefined : readDefault(input, inputTypes);
    Object.assign(input, defaultValue === undefined ? withoutDefault(input) : { defaultValue });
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

/** As GraphQL, if it is a value of its type in GraphQL or in JSON. */
function readDefault({ type, defaultValue }: IntrospectionInputValue, types: GraphQLSchema): string | undefined {
  const text = typeof defaultValue === 'string' ? defaultValue : JSON.stringify(defaultValue);
  const readings = [
    (input: GraphQLInputType) => valueFromAST(parseConstValue(text), input) !== undefined && text,
    (input: GraphQLInputType) => print(astFromValue(coerceInputValue(JSON.parse(text), input), input) as ValueNode),
  ];
  for (const read of readings) {
    try {
      const literal = read(typeOf(type, types));
      if (literal) return literal;
    } catch {}
  }
  return undefined;
}

function typeOf(reference: IntrospectionInputTypeRef, types: GraphQLSchema): GraphQLInputType {
  if (reference.kind === 'LIST') return new GraphQLList(typeOf(reference.ofType, types));
  if (reference.kind === 'NON_NULL') return new GraphQLNonNull(typeOf(reference.ofType, types));
  return types.getType(reference.name) as GraphQLInputType;
}
