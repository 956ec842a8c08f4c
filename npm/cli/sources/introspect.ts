// Asks an API for as much of its schema as codegen does, which by default is less than it could.
import type { GraphQLSchema } from 'graphql';
import type { Options } from '../../codegen/index.js';
import { type Feature, INTROSPECTION_LIMITS, readSchema } from '../../explore/introspection/index.js';
import { type HeaderValues, normalizeHeaders } from '../../runtime/transport/index.js';
import { parseUrl } from '../schema.js';
import { needsHost } from './pointers.js';

/** By the option that asks codegen for it. */
const FEATURES: Record<string, Feature> = {
  oneOf: 'oneOf',
  inputValueDeprecation: 'deprecatedInputs',
  specifiedByUrl: 'specifiedBy',
  directiveIsRepeatable: 'repeatable',
};

export function introspectAsHost(
  url: string,
  { headers, ...own }: Options,
  rootConfig?: Options,
): Promise<GraphQLSchema> {
  const endpoint = parseUrl(url);
  if (/\.graphqls?$/.test(endpoint.pathname)) throw needsHost('download a schema file');
  const other = Object.keys(own).find((name) => !Object.hasOwn(FEATURES, name));
  if (other) throw needsHost(`introspect with the option \`${other}\``);

  const options = { ...rootConfig, ...own };
  const features = Object.entries(FEATURES).flatMap(([option, feature]) => (options[option] ? feature : []));
  const given = (headers ?? rootConfig?.headers ?? {}) as HeaderValues;
  const schemaHeaders = normalizeHeaders(given, (fault) => new Error(`The schema's \`headers\` has ${fault}.`));
  return readSchema(endpoint, { ...INTROSPECTION_LIMITS, schemaHeaders, httpClient: 'pool' }, features);
}
