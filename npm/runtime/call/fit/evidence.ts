// Whether a smaller page is the larger one with fewer records. Only digests are kept, since many calls may be waiting.

import { isObject, valueAt } from '../../../support/index.js';
import type { Change } from '../../errors/index.js';
import type { Path } from '../../operation/index.js';
import type { DoneWithData } from '../../result/index.js';

/** What may differ between the two answers. */
export interface Paging {
  /** Each keeps at most `count` of its first records, or of its last if it `isBackward`. */
  lists: readonly { path: Path; count: number; isBackward: boolean }[];
  markers: readonly Path[];
}

export interface Evidence {
  paging: Paging;
  /** For each list, the digests of the records that a smaller page could have. */
  ends: { first: number[]; last: number[] }[];
  rest: number;
}

export function evidenceOf(larger: DoneWithData, paging: Paging): Evidence {
  const ends = paging.lists.map(({ path, count, isBackward }) => {
    const records = recordsAt(larger, path);
    return { first: records.slice(0, count).map(digest), last: isBackward ? records.slice(-count).map(digest) : [] };
  });
  return { paging, ends, rest: digestOfRest(larger, paging) };
}

export function changeSince({ paging, ends, rest }: Evidence, smaller: DoneWithData): Change | undefined {
  const keepsRecords = paging.lists.every(({ path }, index) => {
    const { first = [], last = [] } = ends[index] ?? {};
    const records = recordsAt(smaller, path).map(digest);
    const equals = (part: number[]): boolean => records.every((record, at) => record === part[at]);
    return records.length > 0 && (equals(first) || equals(last.slice(-records.length)));
  });
  if (!keepsRecords) return 'records';
  return digestOfRest(smaller, paging) === rest ? undefined : 'rest';
}

/** Whole, since the fields that were chosen may not tell them apart. */
function recordsAt({ data, unprojected = data }: DoneWithData, path: Path): unknown[] {
  const records = valueAt(unprojected, path);
  return Array.isArray(records) ? records : [];
}

/** Here only what is shown matters. */
function digestOfRest({ data }: DoneWithData, { lists, markers }: Paging): number {
  const paths = lists.map(({ path }) => path);
  const holdsRecords = (marker: Path): boolean => paths.some((path) => marker.every((key, at) => path[at] === key));
  return digest([...paths, ...markers.filter((marker) => !holdsRecords(marker))].reduce(without, data));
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
