// The introspection query. graphql-js has its own, but only its latest releases can add `isOneOf` or lower the depth.

export const OPERATION_NAME = 'IntrospectionQuery';

/** What later editions of the spec added, each with a selection on `__schema` that only a server with it accepts. */
const PROBES = {
  oneOf: 'queryType { isOneOf }',
  deprecatedInputs: 'queryType { inputFields(includeDeprecated: true) { isDeprecated deprecationReason } }',
  specifiedBy: 'queryType { specifiedByURL }',
  repeatable: 'directives { isRepeatable }',
};

export type Feature = keyof typeof PROBES;

export const FEATURES = Object.keys(PROBES) as Feature[];

export function probeQuery(feature: Feature): string {
  return `query ${OPERATION_NAME} { __schema { ${PROBES[feature]} } }`;
}

/** `wrappers` is how many lists and non-nulls it can see around a type: `[ID!]!` has three. */
export function schemaQuery(features: readonly Feature[], wrappers: number): string {
  const given = (feature: Feature, text: string): string => (features.includes(feature) ? text : '');
  const allInputs = given('deprecatedInputs', '(includeDeprecated: true)');
  return `query ${OPERATION_NAME} {
  __schema {
    queryType { name }
    mutationType { name }
    subscriptionType { name }
    directives { name description locations ${given('repeatable', 'isRepeatable')} args${allInputs} { ...Input } }
    types {
      kind name description ${given('specifiedBy', 'specifiedByURL')} ${given('oneOf', 'isOneOf')}
      fields(includeDeprecated: true) {
        name description isDeprecated deprecationReason args${allInputs} { ...Input } type { ...Wrapped }
      }
      inputFields${allInputs} { ...Input }
      enumValues(includeDeprecated: true) { name description isDeprecated deprecationReason }
      interfaces { name }
      possibleTypes { name }
    }
  }
}
fragment Input on __InputValue {
  name description defaultValue ${given('deprecatedInputs', 'deprecationReason')} type { ...Wrapped }
}
fragment Wrapped on __Type { kind name${' ofType { kind name'.repeat(wrappers)}${' }'.repeat(wrappers)} }`;
}
