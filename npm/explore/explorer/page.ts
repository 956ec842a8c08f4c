// Keeps an answer within its budget, and says how to get the rest.
import * as z from 'zod/v4';
import type { ResultData } from '../../runtime/shape/index.js';
import { byteLength, limitText } from '../../support/index.js';

/** Of the answer as JSON. */
const MAX_ANSWER_BYTES = 8000;
/** JSON at most doubles a text from `brief`, so there is always room for a head and one line. */
export const MAX_LINE_BYTES = 1500;
const NOTE_BYTES = 200;

export const offsetArgument = z.int().min(0).max(1_000_000).optional().describe('Where the last answer said to go on');

/** The lines go under `key`, after `head`. */
export function pageOf<Item>(
  head: ResultData,
  key: string,
  items: readonly Item[],
  lineOf: (item: Item) => string,
  { offset = 0, maxLines = items.length }: { offset?: number | undefined; maxLines?: number },
): ResultData {
  const lines: string[] = [];
  let room = MAX_ANSWER_BYTES - NOTE_BYTES - sizeOf({ ...head, [key]: [] });
  for (const item of items.slice(offset, offset + maxLines)) {
    const line = brief(lineOf(item), MAX_LINE_BYTES);
    room -= sizeOf(line) + 1;
    if (room < 0) break;
    lines.push(line);
  }
  const end = offset + lines.length;
  const note =
    end < items.length
      ? `These are ${offset + 1} to ${end} of ${items.length}. For more, call again with offset: ${end}.`
      : offset > 0 && lines.length === 0 && `There are only ${items.length}. Use a lower offset.`;
  return { ...head, [key]: lines, ...(note && { note }) };
}

/** One line, cut to a size. */
export function brief(text: string, maxBytes: number): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  const start = limitText(line, maxBytes);
  return start === line ? line : `${start}…`;
}

function sizeOf(value: unknown): number {
  return byteLength(JSON.stringify(value));
}
