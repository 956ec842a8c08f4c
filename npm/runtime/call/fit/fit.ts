// Keeps a tool's result within `maxResultBytes`.

import { byteLength, clip, isObject, MAX_BYTES_PER_UNIT } from '../../../support/index.js';
import {
  isOperationError,
  messageOf,
  resultTooDeep,
  resultTooLarge,
  shortenedNote,
  type Verdict,
  writeResultTooLarge,
} from '../../errors/index.js';
import { type Done, done, type Failed, shownData } from '../../result/index.js';
import type { ResultData } from '../../shape/index.js';
import type { Action, ToolCall } from '../tool.js';
import { largeField } from './large-field.js';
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
  const {
    name,
    api: { maxResultBytes: maxBytes },
  } = call;
  const { data, verdict } = output;
  try {
    const fitted = writtenOrSize(output, maxBytes);
    if (typeof fitted !== 'number') return fitted;
    const bytes = fitted;
    if (verdict) return shortenResult(output, action, { toolName: name, verdict, bytes, maxBytes });

    const { query, pathsArgument } = action;
    const ways = [...new Set([...(query ? sizesOf(query) : []), ...(pathsArgument ? [pathsArgument] : [])])];
    const size = { bytes, maxBytes, field: largeField(data) };
    if (!query || !data) throw resultTooLarge(name, size, ways);
    return smallerPage(query, { ...output, data }, { ...call, startedAt }, pathsArgument).then((smaller) => {
      if (typeof smaller === 'object') return written(smaller);
      throw resultTooLarge(name, size, ways, smaller);
    });
  } catch (error) {
    // No check walks into an open scalar, so writing it is the first step that can overflow the stack.
    throw error instanceof RangeError ? resultTooDeep(name, verdict) : error;
  }
}

/** Of a result that is too large it keeps only the size, so that its text can be freed. */
function writtenOrSize(output: Done, maxBytes: number): Done | number {
  const result = written(output);
  const bytes = sizeAgainst(maxBytes, result);
  return bytes <= maxBytes ? result : bytes;
}

function written({ unprojected: _, ...result }: Done): Done {
  return { ...result, json: JSON.stringify(shownData(result)) };
}

/** A model repeats a mutation that failed, and clients refuse a success unless its data fits the output schema. */
function shortenResult(result: Done, { fitsOutput }: Action, excess: Parameters<typeof shortenedNote>[0]): Done {
  const { data, notes = [] } = result;
  if (!data) return { ...result, ...done(writeResultTooLarge(excess).message) };

  for (const extent of SHORTENINGS) {
    const part = shorten(data, extent) as ResultData;
    const shortened = writtenOrSize(
      { ...result, data: part, notes: [...notes, shortenedNote(excess)] },
      excess.maxBytes,
    );
    if (typeof shortened !== 'number' && (fitsOutput?.(part) ?? true)) return shortened;
  }
  throw writeResultTooLarge(excess);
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

/**
 * The text and `structuredContent` hold the same data, and a client shows a model one of them. It gives 0 for a result
 * that is sure to fit, as most are, since counting bytes means encoding it.
 */
function sizeAgainst(maxBytes: number, { json = '', content = [] }: Done): number {
  const text = content.reduce((all, part) => all + part.text, json);
  return text.length * MAX_BYTES_PER_UNIT <= maxBytes ? 0 : byteLength(text);
}

function shorten(value: unknown, extent: (typeof SHORTENINGS)[number]): unknown {
  const { items, characters } = extent;
  if (typeof value === 'string') return clip(value, characters);
  if (Array.isArray(value)) return value.slice(0, items).map((item) => shorten(item, extent));
  if (!isObject(value) || typeof value.toJSON === 'function') return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, shorten(inner, extent)]));
}
