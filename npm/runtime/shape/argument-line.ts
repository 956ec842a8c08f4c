// The walk that prints a tool's arguments on one line, from which a model can make a simple call.
import { mappingOf } from './scalars.js';
import { keyOf, literals } from './signature.js';
import { structureOf } from './structure.js';
import type { Field, InputShape, Shape } from './types.js';

/** Of an enum's values. */
const MAX_CHOICES_LENGTH = 60;

/** As so many more characters of a field's name. */
const OBJECT_COST = 6;

/** The engine gives a default as a line of the description. A long one is not worth its room. */
const DEFAULT_LINE = /^Default: (\S{1,24})$/m;

/** The fields of an input object that are shown, and those that are shown of each. */
type Shown = Map<string, Shown>;

/**
 * Such as `(id: ID, input: { name?: string, ... }, take?: int = 20)`. Each `...` stands for fields or values that did
 * not fit. What every call needs gets room first, and then the rest, the least deep first.
 */
export function printArgumentLine(variables: Shape, maxLength: number): string {
  const root: Shown = new Map();
  const print = (): string => `(${membersOf(inputIn(variables), root)})`;
  type Place = [parent: Shown, key: string, field: Field];
  const [needed, others]: [Place[], Place[]] = [[], []];
  function offer(shape: Shape, shown: Shown, isNeeded: boolean): void {
    const fields = requiredFirst(inputIn(shape));
    // A short name is the likelier to be wanted: `title` before `lastAppliedTemplateId`. A closed object tells little.
    const costOf = ([key, field]: [string, Field]): number => key.length + (inputIn(field.shape) ? OBJECT_COST : 0);
    if (shown !== root) fields.sort((a, b) => costOf(a) - costOf(b));
    for (const [key, field] of fields) {
      (isNeeded && !field.optional ? needed : others).push([shown, key, field]);
    }
  }

  offer(variables, root, true);
  let line = print();
  for (const places of [needed, others]) {
    // An array's iterator also meets what is added on the way.
    for (const [parent, key, { shape }] of places) {
      const shown: Shown = new Map();
      parent.set(key, shown);
      const longer = print();
      if (longer.length > maxLength) return line;
      line = longer;
      offer(shape, shown, places === needed);
    }
  }
  return line;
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

function inputIn(wrapped: Shape): InputShape | undefined {
  const shape = bare(wrapped);
  return shape.kind === 'list' ? inputIn(shape.item) : shape.kind === 'input' ? shape : undefined;
}

function membersOf(input: InputShape | undefined, shown: Shown): string {
  const fields = requiredFirst(input);
  const members = fields.flatMap(([key, { shape, optional, description = '' }]) => {
    const inner = shown.get(key);
    if (!inner) return [];
    const given = shape.kind === 'scalar' ? JSON.stringify(shape.json.default) : undefined;
    const byDefault = optional && DEFAULT_LINE.exec(given ? `Default: ${given}` : description)?.[1];
    return `${keyOf(key)}${optional ? '?' : ''}: ${typeOf(shape, inner)}${byDefault ? ` = ${byDefault}` : ''}`;
  });
  return [...members, ...(members.length < fields.length ? ['...'] : [])].join(', ');
}

function typeOf(wrapped: Shape, shown: Shown): string {
  const shape = bare(wrapped);
  switch (shape.kind) {
    case 'string':
    case 'id':
    case 'int':
    case 'float': {
      if (shape.enum) return choicesOf(shape.enum);
      const { format, maximum } = shape as { format?: string; maximum?: number };
      const note = format ?? (maximum !== undefined && maximum < 2 ** 31 - 1 ? `max ${maximum}` : '');
      return `${shape.kind === 'id' ? 'ID' : shape.kind}${note && `(${note})`}`;
    }
    case 'boolean':
      return 'boolean';
    case 'enum':
      return choicesOf(shape.values);
    case 'list': {
      const item = typeOf(shape.item, shown);
      return !item.endsWith('}') && item.includes(' | ') ? `(${item})[]` : `${item}[]`;
    }
    case 'input': {
      const members = membersOf(shape, shown);
      return `${shape.oneOf ? 'one of ' : ''}${members ? `{ ${members} }` : '{}'}`;
    }
    case 'object':
      return (shape.branches ?? []).map((branch) => typeOf(branch, new Map())).join(' | ');
    case 'scalar':
      return scalarName(wrapped) ?? (shape.json.$ref || shape.json.type === 'object' ? '{ ... }' : 'any');
    case 'named':
    case 'nullable':
    case 'knownMembers':
    case 'typename':
    case 'otherTypename':
      // No bare argument is one of these.
      return 'any';
  }
}

/** All that is known of a scalar with no mapping. */
function scalarName(shape: Shape): string | undefined {
  if (shape.kind === 'named') return scalarName(shape.resolve());
  if (shape.kind === 'nullable') return scalarName(shape.inner);
  return shape.kind === 'scalar' ? shape.name : undefined;
}

function choicesOf(values: readonly unknown[]): string {
  let length = 0;
  const count = values.findIndex((value) => {
    length += `'${value}' | `.length;
    return length > MAX_CHOICES_LENGTH;
  });
  return count < 0 ? literals(values) : `${literals(values.slice(0, Math.min(count, 2) || 1))} | ...`;
}
