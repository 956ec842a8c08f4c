// How the written server reaches the API. Whatever may be a token stays in the environment.
import { checkDistinct, parseEnvHeaders, parseLiteralHeaders } from '../headers.js';
import type { CallFlags } from '../options.js';

export interface Connection {
  /** Undefined if it is unknown, or has a query string. */
  endpoint: string | undefined;
  /** Pairs of a header's name and the variable that holds its value. */
  headers: [string, string][];
}

export function connectionOf(url: URL | undefined, { header, headerEnv }: CallFlags): Connection {
  const withVariable = ([name]: [string, string]): [string, string] => [
    name,
    `GRAPHQL_HEADER_${name.toUpperCase().replace(/\W/g, '_')}`,
  ];
  const headers = [
    ...parseLiteralHeaders('--header', header).map(withVariable),
    ...parseEnvHeaders('--header-env', headerEnv),
  ];
  checkDistinct(headers);
  return { endpoint: url && !url.search ? url.origin + url.pathname : undefined, headers };
}
