// How a model is shown the errors that an API reports.

import { bulleted, isObject, MAX_LISTED, quote } from '../../support/index.js';
import type { GraphQLErrorEntry } from './errors.js';
import { explanationIn, withoutInternals } from './internals.js';

export const NO_MESSAGE = 'no message was given';

/** Errors as a model should see them beside data: few, short, and with nothing of the API's insides. */
export function abridge(errors: GraphQLErrorEntry[]): GraphQLErrorEntry[] {
  const entries = errors.slice(0, MAX_LISTED).map(forModel);
  return errors.length > MAX_LISTED ? [...entries, { message: `and ${errors.length - MAX_LISTED} more` }] : entries;
}

export function listErrors(errors: GraphQLErrorEntry[]): string {
  return bulleted(errors, (error) => {
    const { message, path = [], extensions: { code, ...details } = {} } = forModel(error);
    const place = path.length > 0 ? `${quote(path.join('.'))}: ` : '';
    const label = code === undefined ? '' : ` (${typeof code === 'string' ? code : JSON.stringify(code)})`;
    return place + message + label + (Object.keys(details).length > 0 ? ` ${JSON.stringify(details)}` : '');
  });
}

function forModel({ message, path, extensions }: GraphQLErrorEntry): GraphQLErrorEntry {
  const explanation = explanationIn(extensions);
  return {
    message: quote(withoutInternals(message)) || NO_MESSAGE,
    ...(path && { path }),
    ...(isObject(explanation) && { extensions: shortest(explanation) }),
  };
}

const MAX_DETAILS_LENGTH = 1000;

/** As many of the details as there is room for. The short ones, such as a code, get it first. */
function shortest(details: Record<string, unknown>): Record<string, unknown> {
  const entries = Object.entries(details).map(([key, value]) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    const cut = quote(text);
    return { key, value: cut === text ? value : cut, length: key.length + cut.length };
  });
  let room = MAX_DETAILS_LENGTH;
  const kept = Object.fromEntries(entries.map(({ key, value }) => [key, value]));
  for (const { key, length } of entries.sort((a, b) => a.length - b.length)) {
    room -= length;
    if (room < 0) delete kept[key];
  }
  return kept;
}
