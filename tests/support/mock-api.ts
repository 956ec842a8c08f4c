import {
  buildSchema,
  executeSync,
  type GraphQLOutputType,
  getNullableType,
  isEnumType,
  isListType,
  isNonNullType,
  isScalarType,
  parse,
} from 'graphql';

/** Mixes text into a 32-bit number (FNV-1a, then a shift so that the low bits vary too). */
function mix(seed: number, text: string): number {
  let hash = seed ^ 0x811c9dc5;
  for (const character of text) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  return (hash ^ (hash >>> 15)) >>> 0;
}

/** graphql-js would take an inherited `constructor` for an input field of that name. */
export function withoutPrototypes(variables: Record<string, unknown>): Record<string, unknown> {
  return JSON.parse(JSON.stringify(variables), (_key, value) =>
    typeof value === 'object' && value !== null && !Array.isArray(value) ? Object.setPrototypeOf(value, null) : value,
  );
}

/**
 * Runs documents with graphql-js on made-up data, so its results are ones that a real server could send. A value
 * depends on the seed, the fields above it and their arguments: documents that mean the same give the same data.
 * `scalarSamples` has the value to return for a custom scalar, where a string will not do.
 */
export function mockApi(sdl: string, scalarSamples: Record<string, unknown> = {}) {
  const schema = buildSchema(sdl);

  function invent(wrapped: GraphQLOutputType, seed: number): unknown {
    if (!isNonNullType(wrapped) && mix(seed, 'null') % 6 === 0) return null;
    const type = getNullableType(wrapped);
    if (isListType(type)) return ['first', 'second'].map((item) => invent(type.ofType, mix(seed, item)));
    if (isEnumType(type)) return type.getValues()[seed % type.getValues().length]?.value;
    if (!isScalarType(type)) return { seed };
    const samples: Record<string, unknown> = { Int: seed % 1000, Float: seed / 16, Boolean: seed % 2 === 0 };
    return scalarSamples[type.name] ?? samples[type.name] ?? `text ${seed}`;
  }

  return (document: string, variableValues: Record<string, unknown>, seed: number): unknown => {
    const { data, errors } = executeSync({
      schema,
      document: parse(document),
      variableValues: withoutPrototypes(variableValues),
      rootValue: { seed },
      fieldResolver: (parent, args, _context, { returnType, fieldName }) =>
        invent(returnType, mix(parent.seed, fieldName + JSON.stringify(args))),
      typeResolver(value, _context, _info, type) {
        const members = schema.getPossibleTypes(type);
        return members[value.seed % members.length]?.name;
      },
    });
    if (errors) throw new AggregateError(errors, errors.join('\n'));
    return JSON.parse(JSON.stringify(data));
  };
}
