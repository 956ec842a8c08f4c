// The walk that masks secrets in an answer, and leaves a value that fitted its scalar fit for it.
import { isObject, mapLeaves, REDACTED } from '../../support/index.js';
import { possibleFieldsOf, withoutNull } from './objects.js';
import { readAnswer } from './read-answer.js';
import type { ResultData, Shape } from './types.js';

type StandIn = (secret: string) => string;

const MARK: StandIn = () => REDACTED;

/** A pattern may take no brackets, and a UUID no word. */
const PLAINER: StandIn[] = [() => 'redacted', (secret) => secret.replace(/[a-z\d]/gi, '0')];

/** Gives a copy, in which the operation's own keys and enum values are as they were. `secrets` has the flag `g`. */
export function mask(shape: Shape, data: ResultData, secrets: RegExp): ResultData {
  function replaced(value: unknown, standIn: StandIn): unknown {
    return mapLeaves(value, (leaf) => (typeof leaf === 'string' ? leaf.replace(secrets, standIn) : leaf));
  }

  /** `shapes` are those that the branches of a union give this place. */
  function visit(shapes: readonly Shape[], value: unknown): unknown {
    if (typeof value === 'string') return value.search(secrets) < 0 ? value : maskLeaf(shapes, value);
    if (Array.isArray(value)) {
      const items = shapes.map(withoutNull).flatMap((one) => (one.kind === 'list' ? [one.item] : []));
      return items.length > 0 ? value.map((item) => visit(items, item)) : maskLeaf(shapes, value);
    }
    if (!isObject(value)) return value;
    const fields = possibleFieldsOf(shapes);
    if (fields.size === 0) return maskLeaf(shapes, value);
    const entries = Object.entries(value).map(([key, inner]) => {
      const known = fields.get(key);
      return known ? [key, visit(known, inner)] : replaced([key, inner], MARK);
    });
    return Object.fromEntries(entries as [string, unknown][]);
  }

  function maskLeaf(shapes: readonly Shape[], value: unknown): unknown {
    const leaves = shapes.map(withoutNull);
    if (leaves.some((leaf) => namesOf(leaf).includes(value))) return value;
    const marked = replaced(value, MARK);
    const fits = (one: unknown): boolean => shapes.some((place) => readAnswer(place, one).problems.length === 0);
    const isMasked = leaves.some(({ kind }) => kind === 'scalar') && JSON.stringify(marked) !== JSON.stringify(value);
    if (!isMasked || !fits(value)) return marked;

    const versions = [marked, ...PLAINER.map((standIn) => replaced(value, standIn)), null];
    const fitting = versions.findIndex(fits);
    return fitting < 0 ? marked : versions[fitting];
  }

  return visit([shape], data) as ResultData;
}

function namesOf(shape: Shape): readonly unknown[] {
  return shape.kind === 'enum' ? shape.values : shape.kind === 'typename' ? shape.names : [];
}
