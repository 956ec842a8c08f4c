// The walk that prints a tool's arguments on one line, from which a model can make a simple call.
import { mappingOf } from './scalars.js';
import { descriptionOf, keyOf, literals, saysDeprecated, splitDefault } from './signature.js';
import { structureOf } from './structure.js';
import type { Field, InputShape, ScalarShape, Shape } from './types.js';

interface ArgumentLine {
  line: string;
  /** The description of each scalar of which the line gives only the name. */
  scalars: Map<string, string>;
}

const NAMES = { string: 'string', id: 'ID', int: 'int', float: 'number' };

/** Of an enum's values: those that are always shown whole, and those that are where there is room. */
const MAX_CHOICES_LENGTH = 60;
const MAX_ENUM_LENGTH = 200;

/** As so many more characters of a field's name. */
const OBJECT_COST = 6;

/** For each level of its depth, an object's first field waits for so many of the fields that come after the object. */
const LEVEL_WAIT = 7;

/** As so many fields. A few keys of one enum, as in a sort, show how all the others are written. */
const REPEAT_WAIT = 5;

/** The turns of what every call needs, and of what gets only the room that is left. */
const NEEDED = -1;
const LAST = Number.POSITIVE_INFINITY;

/** The fields of an input object that are shown, and those that are shown of each. */
type Shown = Map<string, Shown>;

/** In the `Shown` of an enum, it stands for the values that are cut at first. */
const ALL_VALUES = '*';

/** A value whose own key is shown. */
interface Opening {
  shape: Shape;
  /** Optional fields of one type share it, so that the type is written once. */
  shown: Shown;
  /** The names of the types that it lies in. */
  outer: readonly string[];
  /** The topics that the objects around it have a key for. */
  answered: Iterable<string | undefined>;
  /** The lowest gets room next. */
  turn: number;
}

interface Place extends Opening {
  parent: Shown;
  key: string;
}

/** What the reader asked about, if this key speaks of it. */
type TopicOf = (key: string) => string | undefined;

/**
 * Such as `(id: ID, input: { name?: string, ... }, take?: int = 20)`. Each `...` stands for fields or values that did
 * not fit. What every call needs gets room first. Then the objects take turns, so that no wide one crowds out the next.
 */
export function printArgumentLine(variables: Shape, maxLength: number, topicOf?: TopicOf): ArgumentLine {
  const root: Shown = new Map();
  function print(): ArgumentLine {
    const scalars: ArgumentLine['scalars'] = new Map();
    return { line: `(${membersOf(inputIn(variables), root, scalars, false)})`, scalars };
  }

  const waiting = placesIn({ shape: variables, shown: root, outer: [], answered: [], turn: NEEDED }, topicOf);
  const opened = new Set<Shown>();
  let printed = print();
  while (waiting.length > 0) {
    const place = waiting.reduce((first, other) => (other.turn < first.turn ? other : first));
    waiting.splice(waiting.indexOf(place), 1);
    const { parent, key, shown } = place;
    parent.set(key, shown);
    const longer = print();
    if (longer.line.length > maxLength) {
      if (key !== ALL_VALUES) break;
      parent.delete(key);
      continue;
    }
    printed = longer;
    if (key !== ALL_VALUES && !opened.has(shown)) waiting.push(...placesIn(place, topicOf));
    opened.add(shown);
  }
  return printed;
}

/** Each topic's first field is as urgent as the object itself, and so is a required one. */
function placesIn(opening: Opening, topicOf: TopicOf | undefined): Place[] {
  const { shape: whole, shown: parent, turn: start } = opening;
  const [inner, ownName = ''] = [innermost(whole), nameIn(whole)];
  if (inner.kind === 'enum' && literals(inner.values).length <= MAX_ENUM_LENGTH) {
    const turn = start === NEEDED ? LEVEL_WAIT : LAST;
    return [{ ...opening, parent, key: ALL_VALUES, shown: new Map(), turn }];
  }
  // A type inside itself, as in a filter's `and`, has nothing new to show.
  if (inner.kind !== 'input' || (ownName && opening.outer.includes(ownName))) return [];

  const [depth, outer] = [opening.outer.length, [...opening.outer, ownName]];
  // A short name is the likelier to be wanted: `title` before `lastAppliedTemplateId`. A closed object tells little.
  function costOf([key, { shape, optional }]: [string, Field]): number {
    const closedness = !inputIn(shape) ? 0 : ownName && nameIn(shape) === ownName ? 3 : 1;
    return optional ? key.length + closedness * OBJECT_COST : 0;
  }
  const fields = requiredFirst(inner);
  if (depth > 0) fields.sort((a, b) => costOf(a) - costOf(b));

  const byType = new Map<string | undefined, Shown>();
  const answered = new Set([undefined, ...opening.answered]);
  const soonest = Math.max(start, 0);
  let next = soonest + depth * LEVEL_WAIT;
  return fields.map(([key, { shape, optional, description }], index) => {
    if (optional && saysDeprecated(description))
      return { ...opening, parent, key, shape, shown: new Map(), outer, turn: LAST };
    const [name, topic] = [optional ? nameIn(shape) : undefined, topicOf?.(key)];
    const shared = name ? byType.get(name) : undefined;
    const shown: Shown = shared ?? new Map();
    byType.set(name, shown);
    if (optional) next += shared && bare(shape).kind === 'enum' ? REPEAT_WAIT : 1;
    // One operator, such as `eq`, is enough to make a filter's columns usable.
    const usual = index === 0 && !inputIn(shape) ? Math.min(next, soonest + LEVEL_WAIT) : next;
    const turn = !optional ? start : answered.has(topic) ? usual : soonest;
    answered.add(topic);
    return { parent, key, shape, shown, outer, answered, turn };
  });
}

/** Of the type inside any lists. */
function nameIn(shape: Shape): string | undefined {
  if (shape.kind === 'nullable') return nameIn(shape.inner);
  if (shape.kind === 'list') return nameIn(shape.item);
  return shape.kind === 'named' ? shape.name : undefined;
}

function requiredFirst(input: InputShape | undefined): [string, Field][] {
  return Object.entries(input?.fields ?? {}).sort(([, a], [, b]) => Number(!!a.optional) - Number(!!b.optional));
}

/** Without its name and its null, and as far as a custom scalar's mapping has a structure. */
function bare(shape: Shape): Shape {
  if (shape.kind === 'named') return bare(shape.resolve());
  if (shape.kind === 'nullable') return bare(shape.inner);
  if (shape.kind === 'object' && shape.branches?.length === 1) return bare(shape.branches[0] as Shape);
  if (shape.kind !== 'scalar') return shape;
  const structure = structureOf(mappingOf(shape));
  return structure.kind === 'scalar' ? structure : bare(structure);
}

function innermost(wrapped: Shape): Shape {
  const shape = bare(wrapped);
  return shape.kind === 'list' ? innermost(shape.item) : shape;
}

function inputIn(wrapped: Shape): InputShape | undefined {
  const shape = innermost(wrapped);
  return shape.kind === 'input' ? shape : undefined;
}

/** With `joinsKeys`, optional objects or enums that read alike are written once: `name|email?: { eq?: string }`. */
function membersOf(
  input: InputShape | undefined,
  shown: Shown,
  scalars: ArgumentLine['scalars'],
  joinsKeys: boolean,
): string {
  const fields = requiredFirst(input);
  const members: { keys: string[]; rest: string }[] = [];
  for (const [key, field] of fields) {
    const inner = shown.get(key);
    if (!inner) continue;
    const { byDefault } = splitDefault(field);
    const rest = `${field.optional ? '?' : ''}: ${typeOf(field.shape, inner, scalars)}${byDefault}`;
    const alike = joinsKeys && /^\?.*[{|]/.test(rest) && members.find((member) => member.rest === rest);
    if (alike) alike.keys.push(keyOf(key));
    else members.push({ keys: [keyOf(key)], rest });
  }
  const texts = members.map(({ keys, rest }) => keys.join('|') + rest);
  return [...texts, ...(shown.size < fields.length ? ['...'] : [])].join(', ');
}

function typeOf(wrapped: Shape, shown: Shown, scalars: ArgumentLine['scalars']): string {
  const shape = bare(wrapped);
  switch (shape.kind) {
    case 'string':
    case 'id':
    case 'int':
    case 'float': {
      if (shape.enum) return choicesOf(shape.enum);
      const { format, maximum } = shape as { format?: string; maximum?: number };
      const note = format ?? (maximum !== undefined && maximum < 2 ** 31 - 1 ? `max ${maximum}` : '');
      return `${NAMES[shape.kind]}${note && `(${note})`}`;
    }
    case 'boolean':
      return 'boolean';
    case 'enum':
      return shown.has(ALL_VALUES) ? literals(shape.values) : choicesOf(shape.values);
    case 'list': {
      const item = typeOf(shape.item, shown, scalars);
      return !item.endsWith('}') && item.includes(' | ') ? `(${item})[]` : `${item}[]`;
    }
    case 'input': {
      const members = membersOf(shape, shown, scalars, true);
      return `${shape.oneOf ? 'one of ' : ''}${members ? `{ ${members} }` : '{}'}`;
    }
    case 'object':
      return (shape.branches ?? []).map((branch) => typeOf(branch, new Map(), scalars)).join(' | ');
    case 'scalar': {
      const scalar = scalarIn(wrapped);
      if (!scalar?.name) return shape.json.$ref || shape.json.type === 'object' ? '{ ... }' : 'any';
      const description = descriptionOf(scalar);
      if (typeof description === 'string') scalars.set(scalar.name, description);
      return scalar.name;
    }
    case 'named':
    case 'nullable':
    case 'knownMembers':
    case 'typename':
    case 'otherTypename':
      // No bare argument is one of these.
      return 'any';
  }
}

function scalarIn(shape: Shape): ScalarShape | undefined {
  if (shape.kind === 'named') return scalarIn(shape.resolve());
  if (shape.kind === 'nullable') return scalarIn(shape.inner);
  return shape.kind === 'scalar' ? shape : undefined;
}

function choicesOf(values: readonly unknown[]): string {
  let length = 0;
  const count = values.findIndex((value) => {
    length += `'${value}' | `.length;
    return length > MAX_CHOICES_LENGTH;
  });
  return count < 0 ? literals(values) : `${literals(values.slice(0, Math.min(count, 2) || 1))} | ...`;
}
