// How the built-in view draws a result, from its shape alone.
import type { Operation, Page } from '../../runtime/operation/index.js';
import type { Column, Layout } from '../../runtime/result/index.js';
import {
  objectIn,
  type PrivateKeys,
  possibleFieldsOf,
  privateKeys,
  type Shape,
  withoutNull,
} from '../../runtime/shape/index.js';
import { memoized } from '../../support/index.js';

/** A deeper object is one column. */
const MAX_DEPTH = 4;

/** Beside a list, these say nothing that its table lacks. */
const ABOUT_A_LIST = /^(__typename|page_?info|total_?(count|items)|count)$/i;

/** A place in a result, with the shapes that a union's branches give it. */
interface Place {
  path: string[];
  shapes: readonly Shape[];
  hidden: true | PrivateKeys | undefined;
}

export const layoutOf = memoized((operation: Operation): Layout => {
  const { result } = operation;
  const root: Place = { path: [], shapes: [result], hidden: privateKeys(result) };
  const paged = pageOf(operation)?.at?.reduce<Place | undefined>((place, key) => place && inside(place, key), root);
  const place = (paged && recordsIn(paged)) ?? subjectOf(root);
  const columns = columnsOf({ ...place, path: [] }, true);
  // An edge's cursor is for paging, not for people.
  const isEdge = isList(place) && inside(place, 'node') !== undefined;
  const shown = columns.flatMap((column) => {
    const [first, ...rest] = column.path;
    if (isEdge && first === 'cursor') return [];
    return isEdge && first === 'node' && rest.length > 0 ? { ...column, label: rest.join('.') } : column;
  });
  return { kind: isList(place) ? 'table' : 'card', path: place.path, columns: shown };
});

/** For a hand-written tool, which has no shape. The view finds the columns in the values. */
export function layoutOfData(data: object = {}): Layout {
  const [list, other] = Object.entries(data).filter(([, value]) => Array.isArray(value));
  return list && !other ? { kind: 'table', path: [list[0]], columns: [] } : { kind: 'card', path: [], columns: [] };
}

/** With several, no one table could page on. */
export function pageOf({ pages }: Operation): Page | undefined {
  const [page, other] = pages.filter(({ at }) => at !== undefined);
  return other ? undefined : page;
}

function fieldsIn({ path, shapes, hidden }: Place): Place[] {
  return Array.from(possibleFieldsOf(shapes), ([key, inner]) => ({
    path: [...path, key],
    shapes: inner,
    hidden: hidden === true || hidden?.get(key),
  }));
}

const keyOf = ({ path }: Place): string => path.at(-1) ?? '';
const inside = (place: Place, key: string): Place | undefined => fieldsIn(place).find((it) => keyOf(it) === key);
const isList = ({ shapes }: Place): boolean => shapes.some((shape) => withoutNull(shape).kind === 'list');
const hasFields = ({ shapes }: Place): boolean => shapes.some(objectIn);

/** A page's list, which may be a level down. */
function recordsIn(page: Place): Place | undefined {
  const near = isList(page) ? [page] : fieldsIn(page);
  const lists = (near.some(isList) ? near : near.flatMap(fieldsIn)).filter(isList);
  // Edges may have been selected only for their cursors.
  const width = (list: Place): number => columnsOf({ ...list, path: [] }, true).length;
  return lists.sort((a, b) => width(b) - width(a))[0];
}

/** Goes past the objects that only wrap another, or a list. */
function subjectOf(place: Place): Place {
  if (isList(place)) return place;
  const fields = fieldsIn(place).filter((field) => keyOf(field) !== '__typename');
  const [only, other] = fields.some(isList) ? fields.filter((field) => !ABOUT_A_LIST.test(keyOf(field))) : fields;
  return only && !other && (isList(only) || hasFields(only)) ? subjectOf(only) : place;
}

function columnsOf(place: Place, isTop = false): Column[] {
  const { path, shapes, hidden } = place;
  if (hasFields(place) && (isTop || (!isList(place) && path.length < MAX_DEPTH))) {
    return fieldsIn(place).flatMap((field) => (isFixedName(field) ? [] : columnsOf(field)));
  }
  const shape = withoutNull(shapes[0] as Shape);
  const kind = kindOf(isTop && shape.kind === 'list' ? withoutNull(shape.item) : shape);
  return [{ path, label: path.join('.') || 'value', kind, ...(hidden === true && { isPrivate: true }) }];
}

/** A `__typename` that every record shares. */
function isFixedName({ shapes: [shape, other] }: Place): boolean {
  return !other && shape?.kind === 'typename' && shape.names.length === 1;
}

function kindOf(shape: Shape): Column['kind'] {
  switch (shape.kind) {
    case 'string':
      return 'text';
    case 'int':
    case 'float':
      return 'number';
    case 'id':
    case 'boolean':
    case 'enum':
    case 'list':
      return shape.kind;
    case 'typename':
    case 'otherTypename':
      return 'enum';
    case 'scalar':
      return SCALAR_KINDS[`${shape.json.type}`] ?? 'json';
    default:
      return 'json';
  }
}

const SCALAR_KINDS: Record<string, Column['kind']> = {
  string: 'text',
  integer: 'number',
  number: 'number',
  boolean: 'boolean',
};
