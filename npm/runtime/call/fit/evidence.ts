// Whether a smaller page is the larger one with fewer records. Only digests are kept, since many calls may be waiting.

import { isObject, valueAt } from '../../../support/index.js';
import type { Path } from '../../operation/index.js';
import type { DoneWithData } from '../../result/index.js';

/** It keeps at most `count` of its first records, or of its last if it `isBackward`. */
interface CutList {
  path: Path;
  count: number;
  isBackward: boolean;
}

export interface Evidence {
  /** Each has the digests of the records that a smaller page could have. */
  lists: (CutList & { first: number[]; last: number[] })[];
  /** What may differ between the two answers. */
  ignored: Path[];
  rest: number;
}

export function evidenceOf(larger: DoneWithData, cut: CutList[], markers: Path[]): Evidence {
  const lists = cut.map((list) => {
    const records = recordsAt(larger, list.path);
    const last = list.isBackward ? records.slice(-list.count).map(digest) : [];
    return { ...list, first: records.slice(0, list.count).map(digest), last };
  });
  const holdsRecords = (marker: Path): boolean => cut.some(({ path }) => marker.every((key, at) => path[at] === key));
  const ignored = [...cut.map(({ path }) => path), ...markers.filter((marker) => !holdsRecords(marker))];
  return { lists, ignored, rest: digest(ignored.reduce(without, larger.data)) };
}

/** What else a smaller size has changed, in words for a model. */
export function changeSince({ lists, ignored, rest }: Evidence, smaller: DoneWithData): string | undefined {
  for (const { path, count, first, last } of lists) {
    if (recordsAt(smaller, path).length > count) return 'The API may give more records than it is asked for.';
    const records = recordsAt(smaller, path).map(digest);
    const equals = (part: number[]): boolean => records.every((record, at) => record === part[at]);
    if (records.length > 0 && (equals(first) || equals(last.slice(-records.length)))) continue;
    return 'A smaller size may give other records, not just fewer. If pages have numbers, it renumbers them, so start again from the first.';
  }
  if (digest(ignored.reduce(without, smaller.data)) === rest) return undefined;
  return 'With a smaller size, other values of the result changed too, so a total may be only that of the smaller page.';
}

/** Whole, since the fields that were chosen may not tell them apart. */
function recordsAt({ data, unprojected = data }: DoneWithData, path: Path): unknown[] {
  const records = valueAt(unprojected, path);
  return Array.isArray(records) ? records : [];
}

function without(value: unknown, [key = '', ...below]: Path): unknown {
  if (!isObject(value) || !Object.hasOwn(value, key)) return value;
  return { ...value, [key]: below.length > 0 ? without(value[key], below) : undefined };
}

/** 53 bits, against chance and not an adversary: the API could as well lie outright. Web Crypto would have to be awaited. */
function digest(value: unknown): number {
  const text = JSON.stringify(value);
  let [low, high] = [1, 1];
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    low = Math.imul(low ^ (low >>> 15) ^ unit, 0x85ebca6b);
    high = Math.imul(high ^ (high >>> 13) ^ unit, 0xc2b2ae35);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
