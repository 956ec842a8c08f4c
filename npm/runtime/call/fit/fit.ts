// Keeps a tool's result within `maxResultBytes`.

import { byteLength, clip, isObject, wellFormedJson } from '../../../support/index.js';
import { isOperationError, messageOf, OperationError, tellVerdict, type Verdict } from '../../errors/index.js';
import { type Done, done, type Failed, shownData } from '../../result/index.js';
import type { ResultData } from '../../shape/index.js';
import type { Action, ToolCall } from '../tool.js';
import { describeExcess } from './size.js';
import { sizesOf, smallerPage } from './smaller-page.js';

/** Tried in turn on a mutation's result. Texts as short as identifiers and URLs always stay whole. */
const SHORTENINGS = [
  { items: 100, characters: 10_000 },
  { items: 10, characters: 2000 },
  { items: 1, characters: 500 },
  { items: 0, characters: 500 },
];

/**
 * Fails for a query's result that is over the limit, unless a smaller page fits. It awaits nothing, so that `output`
 * can be freed while that page is asked for.
 */
export function fitResult(output: Done, action: Action, call: ToolCall, startedAt: number): Done | Promise<Done> {
  const { name } = call;
  const { maxResultBytes: maxBytes } = call.api;
  const { data, verdict } = output;
  try {
    const fitted = writtenOrSize(output, maxBytes);
    if (typeof fitted !== 'number') return fitted;
    if (verdict) {
      const excess = `${tellVerdict(verdict, name)} Its result is ${fitted} bytes, over the limit of ${maxBytes}`;
      return shortenResult(output, action, excess, maxBytes);
    }

    const message = `The result of ${describeExcess(name, data, fitted, maxBytes)} ${adviceOnSize(action)}`;
    if (!action.query || !data) throw new OperationError('size', message);
    return smallerPage(action.query, { ...output, data }, { ...call, startedAt }, action.pathsArgument).then((page) => {
      if (typeof page === 'object') return written(page);
      throw new OperationError('size', page ? `${message} ${page}` : message);
    });
  } catch (error) {
    // No check walks into an open scalar, so writing it is the first step that can overflow the stack.
    if (!(error instanceof RangeError)) throw error;
    const message = `The result of ${name} is nested too deeply, so it is not shown.`;
    throw new OperationError('size', `${message} ${verdict ? tellVerdict(verdict) : 'Ask for other data.'}`, {
      verdict,
    });
  }
}

function adviceOnSize({ query, pathsArgument }: Action): string {
  const ways = new Set([...(query ? sizesOf(query) : []), ...(pathsArgument ? [pathsArgument] : [])]);
  return ways.size > 0
    ? `Ask for a smaller page, using ${[...ways].join(', ')}, or narrow the other arguments.`
    : "Narrow the arguments if you can. If not, the server's owner should add paging or raise `maxResultBytes`.";
}

/** Of a result that is too large it keeps only the size, so that its text can be freed. */
function writtenOrSize(output: Done, maxBytes: number): Done | number {
  const result = written(output);
  const { json = '', content = [] } = result;
  // The text and `structuredContent` hold the same data, and a client shows a model one of them.
  const bytes = content.reduce((sum, { text }) => sum + byteLength(text), byteLength(json));
  return bytes <= maxBytes ? result : bytes;
}

function written({ unprojected: _, ...result }: Done): Done {
  const json = JSON.stringify(shownData(result));
  if (json === undefined || wellFormedJson(json) === json) return { ...result, json };
  // A handler or a script has cut a text inside a character.
  const whole = { ...result, data: JSON.parse(wellFormedJson(JSON.stringify(result.data))) };
  return { ...whole, json: JSON.stringify(shownData(whole)) };
}

/** A model repeats a mutation that failed, and clients refuse a success unless its data fits the output schema. */
function shortenResult(result: Done, { fitsOutput }: Action, excess: string, maxBytes: number): Done {
  const { data, verdict } = result;
  const notShown = `${excess}, so it is not shown.`;
  if (!data) return { ...result, ...done(notShown) };

  const notes = [...(result.notes ?? []), `${excess}, so lists and long texts in it are cut short.`];
  for (const extent of SHORTENINGS) {
    const part = shorten(data, extent) as ResultData;
    const shortened = writtenOrSize({ ...result, data: part, notes }, maxBytes);
    if (typeof shortened !== 'number' && (fitsOutput?.(part) ?? true)) return shortened;
  }
  throw new OperationError('size', notShown, { verdict });
}

/** Its text has the data that came with the errors, as far as that fits. */
export function failed(error: unknown, maxBytes = Number.POSITIVE_INFINITY, verdict?: Verdict): Failed {
  const message = messageOf(error);
  const data = isOperationError(error) && error.data ? showData(error.data, maxBytes - byteLength(message)) : '';
  return { kind: 'failed', error, text: message + data, verdict };
}

function showData(data: ResultData, room: number): string {
  const whole = `\nThe data that came with it: ${JSON.stringify(data)}`;
  if (byteLength(whole) <= room) return whole;
  for (const extent of SHORTENINGS) {
    const part = `\nThe data that came with it, with lists and long texts cut short: ${JSON.stringify(shorten(data, extent))}`;
    if (byteLength(part) <= room) return part;
  }
  return '\nThe data that came with it is too large to show.';
}

function shorten(value: unknown, extent: (typeof SHORTENINGS)[number]): unknown {
  const { items, characters } = extent;
  if (typeof value === 'string') return clip(value, characters);
  if (Array.isArray(value)) return value.slice(0, items).map((item) => shorten(item, extent));
  if (!isObject(value) || typeof value.toJSON === 'function') return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, shorten(inner, extent)]));
}
