import { identifierOf, parseJson } from '../../support/index.js';
import { unusableBinding } from '../errors/index.js';
import type { Binding, Operation } from '../operation/index.js';
import { type Caller, claimAt } from '../operation/index.js';
import type { Variables } from '../shape/index.js';
import { readArguments } from '../shape/index.js';

/** Adds the variables that come from the caller's token, the request or the config. */
export function bindVariables(operation: Operation, variables: Variables, caller: Caller): Variables {
  if (operation.bindings.length === 0) return variables;
  const bound = operation.bindings.map((binding) => [binding.variable, boundValue(operation, binding, caller)]);
  return { ...variables, ...Object.fromEntries(bound) };
}

function boundValue(operation: Operation, binding: Binding, caller: Caller): unknown {
  const { variable, from, shape } = binding;
  const refusal = (fault: string): Error => unusableBinding(operation, variable, describeSource(from), fault);
  const value = readSource(binding, caller);
  // Also for an optional variable: without its filter, the API might return everyone's rows.
  if (!('value' in from) && (value === undefined || value === null || value === '')) throw refusal('is missing');

  const [problem] = readArguments(shape, value).problems;
  if (problem) throw refusal(`is not valid (${problem.message})`);
  return value;
}

function readSource({ from, shape }: Binding, caller: Caller): unknown {
  if ('value' in from) return from.value;
  return 'claim' in from ? readClaim(caller, from.claim, shape) : readHeader(caller, from.header, shape);
}

function describeSource(from: Binding['from']): string {
  if ('value' in from) return 'a fixed value';
  return 'claim' in from ? `the claim "${from.claim}" of the caller's token` : `the header "${from.header}"`;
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
