// Headers from flags. Any part of a mistyped flag may be a token, so an error quotes only a well-formed header name.
import { type HeaderValues, isHeaderName, normalizeHeaders } from '../runtime/transport/index.js';

/** Pairs of a header's name and its value. */
export function parseLiteralHeaders(flag: string, given: string[] = []): [string, string][] {
  return given.map((text) => split(text, ':') ?? fail(`${flag} takes a name and a value, such as 'X-Tenant: north'.`));
}

/** Pairs of a header's name and the variable that holds its value. */
export function parseEnvHeaders(flag: string, given: string[] = []): [string, string][] {
  return given.map((text) => {
    const pair = split(text, '=');
    if (pair && /^[A-Za-z_]\w*$/.test(pair[1])) return pair;
    return fail(`${flag} takes a header's name and a variable's name, with no $, such as Authorization=API_AUTH.`);
  });
}

/** What `flag` and its `-env` twin ask for. */
export function readHeaders(flag: string, literal?: string[], fromEnv?: string[]): HeaderValues {
  const read = ([name, variable]: [string, string]): [string, string] => [
    name,
    process.env[variable]?.trim() || fail(`The variable that ${flag}-env names for "${name}" is unset or empty.`),
  ];
  const pairs = [...parseLiteralHeaders(flag, literal), ...parseEnvHeaders(`${flag}-env`, fromEnv).map(read)];
  checkDistinct(pairs);
  return normalizeHeaders(Object.fromEntries(pairs), (fault) => new Error(`${flag} has ${fault}.`));
}

export function checkDistinct(pairs: [string, string][]): void {
  const names = pairs.map(([name]) => name.toLowerCase());
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated) fail(`The header "${repeated}" is given twice. Give it once.`);
}

function split(text: string, separator: string): [string, string] | undefined {
  const at = text.indexOf(separator);
  const name = text.slice(0, at).trim();
  return at > 0 && isHeaderName(name) ? [name, text.slice(at + 1).trim()] : undefined;
}

function fail(message: string): never {
  throw new Error(message);
}
