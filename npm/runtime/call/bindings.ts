import { identifierOf, parseJson } from '../../support/index.js';
import { OperationError } from '../errors/index.js';
import { type Binding, type Caller, claimAt, type Operation } from '../operation/index.js';
import { readArguments, type Variables } from '../shape/index.js';

/** Adds the variables that come from the caller's token, the request or the config. */
export function bindVariables(operation: Operation, variables: Variables, caller: Caller): Variables {
  if (operation.bindings.length === 0) return variables;
  if (caller.isOfOtherIssuer) requireIssuer(operation);
  const bound = operation.bindings.map((binding) => [binding.variable, boundValue(operation, binding, caller)]);
  return { ...variables, ...Object.fromEntries(bound) };
}

/** Without `iss`, the API would take one issuer's "ann" for another's. */
function requireIssuer({ toolName, bindings }: Operation): void {
  const claims = bindings.flatMap(({ from }) => ('claim' in from ? from.claim : []));
  if (claims.length === 0 || claims.includes('iss')) return;
  const what = `${toolName} takes the claim "${claims[0]}" from the caller's token, which is not from the server's first issuer.`;
  const fix = "The server's owner must bind `iss` too, or set `sharesUsers` for the token's issuer.";
  throw new OperationError('binding', `${what} Nothing was sent, since it could name another user. ${fix}`);
}

function boundValue({ toolName }: Operation, binding: Binding, caller: Caller): unknown {
  const [value, source] = readSource(binding, caller);
  // Also for an optional variable: without its filter, the API might return everyone's rows.
  const isMissing = !('value' in binding.from) && (value === undefined || value === null || value === '');
  const [problem] = readArguments(binding.shape, value).problems;
  if (!isMissing && !problem) return value;

  const fault = isMissing ? 'is missing' : `is not valid (${problem?.message})`;
  const what = `${toolName} takes $${binding.variable} from ${source}, which ${fault}.`;
  throw new OperationError('binding', `${what} Nothing was sent, and no argument can supply it.`);
}

function readSource({ from, shape }: Binding, caller: Caller): [value: unknown, source: string] {
  if ('value' in from) return [from.value, 'a fixed value'];
  if ('header' in from) return [readHeader(caller, from.header, shape), `the header "${from.header}"`];
  return [readClaim(caller, from.claim, shape), `the claim "${from.claim}" of the caller's token`];
}

/** A numeric subject is text where the variable takes only that. */
function readClaim({ claims }: Caller, path: string, shape: Binding['shape']): unknown {
  const value = claimAt(claims, path);
  const text = typeof value === 'string' ? undefined : identifierOf(value);
  return text && readArguments(shape, value).problems.length > 0 ? text : value;
}

/** Text where the variable takes text, else the number or boolean that it spells. */
function readHeader({ headers }: Caller, name: string, shape: Binding['shape']): unknown {
  const text = headers?.get(name);
  if (!text || readArguments(shape, text).problems.length === 0) return text;
  const value = parseJson(text);
  // A rounded identifier would be someone else's.
  const isExactNumber = typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  return isExactNumber || typeof value === 'boolean' ? value : text;
}
