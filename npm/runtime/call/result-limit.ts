// Keeps a tool's result within `maxResultBytes`.

import { errorResult, successResult, type ToolResult } from '../answer/index.js';
import {
  appliedButTooLarge,
  isOperationError,
  partialErrors,
  resultTooDeep,
  resultTooLarge,
  shortenedNote,
} from '../errors/index.js';
import type { Operation } from '../module/types.js';
import type { ResultData } from '../shape/index.js';
import { byteLength, clip, isObject, MAX_BYTES_PER_UNIT } from '../support/index.js';

/** Tried in turn on a mutation's result. Texts as short as identifiers and URLs always stay whole. */
const SHORTENINGS = [
  { items: 100, characters: 10_000 },
  { items: 10, characters: 2000 },
  { items: 1, characters: 500 },
  { items: 0, characters: 500 },
];

/** What gave the result: an operation, or a tool written in TypeScript. */
export type ResultSource = Pick<Operation, 'type' | 'toolName' | 'paging'> & { accepts(data: ResultData): boolean };

/** Gives infinity for no limit. */
export function settleResultLimit(maxResultBytes: number | false = false): number {
  if (maxResultBytes === false) return Number.POSITIVE_INFINITY;
  if (Number.isSafeInteger(maxResultBytes) && maxResultBytes > 0) return maxResultBytes;
  throw new TypeError('createRuntime: `maxResultBytes` must be a whole number above 0, or false.');
}

/** The API's data as a tool's result, within the limit. */
export function resultOf(data: ResultData, source: ResultSource, maxBytes: number): ToolResult {
  try {
    return limitResult(successResult(data), source, maxBytes);
  } catch (error) {
    // No check walks into an open scalar, so writing it is the first step that can overflow the stack.
    throw error instanceof RangeError ? resultTooDeep(source) : error;
  }
}

/**
 * Throws for a query's result that is over the limit. A mutation's is shortened instead: a model repeats a call that
 * failed, and clients refuse a success unless it has data that fits the output schema.
 */
export function limitResult(result: ToolResult, source: ResultSource, maxBytes: number): ToolResult {
  if (source.type !== 'mutation') return limitReading(result, source, maxBytes);
  const bytes = sizeAgainst(maxBytes, result);
  if (bytes <= maxBytes) return result;

  const whole = result.structuredContent;
  const errors = partialErrors(whole ?? {});
  const excess = { toolName: source.toolName, bytes, maxBytes, hasErrors: errors.length > 0 };
  if (!whole) return { content: [{ type: 'text', text: appliedButTooLarge(excess).message }] };

  const { __errors: _, ...data } = whole;
  for (const extent of SHORTENINGS) {
    const part = shorten(data, extent) as ResultData;
    const shortened = successResult({ __errors: [{ message: shortenedNote(excess) }, ...errors], ...part });
    if (sizeOf(shortened) <= maxBytes && source.accepts(part)) return shortened;
  }
  throw appliedButTooLarge(excess);
}

/** A failed call as a tool's result, with the data that came with the errors as far as it fits. */
export function failureOf(error: unknown, maxBytes: number): ToolResult {
  const result = errorResult(error);
  const [part] = result.content;
  if (part && isOperationError(error) && error.data) part.text += showData(error.data, maxBytes - sizeOf(result));
  return result;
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

/** Throws for the result of a tool that changed nothing, if it is over the limit. */
export function limitReading(
  result: ToolResult,
  source: Pick<Operation, 'toolName' | 'paging'>,
  maxBytes: number,
): ToolResult {
  const bytes = sizeAgainst(maxBytes, result);
  if (bytes > maxBytes) throw resultTooLarge(source, bytes, maxBytes);
  return result;
}

/** Gives 0 for a result that is sure to fit, as most are, since counting bytes means encoding it. */
function sizeAgainst(maxBytes: number, result: ToolResult): number {
  const mostBytes = result.content.reduce((sum, { text }) => sum + text.length * MAX_BYTES_PER_UNIT, 0);
  return mostBytes <= maxBytes ? 0 : sizeOf(result);
}

/** The text and `structuredContent` hold the same data, and a client shows a model one of them. */
function sizeOf({ content }: ToolResult): number {
  return content.reduce((sum, { text }) => sum + byteLength(text), 0);
}

function shorten(value: unknown, extent: (typeof SHORTENINGS)[number]): unknown {
  const { items, characters } = extent;
  if (typeof value === 'string') return clip(value, characters);
  if (Array.isArray(value)) return value.slice(0, items).map((item) => shorten(item, extent));
  if (!isObject(value) || typeof value.toJSON === 'function') return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, shorten(inner, extent)]));
}
