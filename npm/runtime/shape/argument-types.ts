// The walk that prints all that a tool's arguments take, as types that a model reads in place of their JSON Schema.
import { resolved } from './objects.js';
import { commentText, definitionOf, keyOf, literals, type Style, splitDefault, typeOf } from './signature.js';
import type { Field, InputShape, NamedShape, Shape } from './types.js';

interface ArgumentTypes {
  /** Such as `(id: string, input?: Change)`. */
  signature: string;
  /** `Name = ...` for the names in that, the nearest first. */
  definitions: string[];
  /** What did not fit: the definitions of some names, or only descriptions inside the definitions. */
  leftOut: 'types' | 'descriptions' | undefined;
}

/** Where room is limited, the types inside other types have their descriptions only while the whole is this short. */
const BRIEF_LENGTH = 2000;

/** The arguments are always whole. Within `maxLength`, the types get room before their descriptions do. */
export function printArgumentTypes(args: Shape, maxLength?: number): ArgumentTypes {
  const references = new Set<NamedShape>();
  const signature = `(${membersOf(resolved(args) as InputShape, true, references)})`;
  const shown = new Map<NamedShape, string>();
  const outermost = new Set(references);
  let { length } = signature;

  function define(named: NamedShape, isDescribed: boolean, limit = Number.POSITIVE_INFINITY): boolean {
    const inner = new Set<NamedShape>();
    const line = `${named.name} = ${bodyOf(named, isDescribed, inner)}`;
    const growth = line.length - (shown.get(named)?.length ?? 0);
    if (growth > 0 && length + growth > limit) return false;
    length += growth;
    shown.set(named, line);
    for (const other of inner) references.add(other);
    return true;
  }

  // A set's iterator also meets what is added on the way.
  for (const named of references) define(named, false, maxLength);
  const brief = maxLength && Math.min(maxLength, BRIEF_LENGTH);
  const described = [...shown.keys()].filter((named) => define(named, true, outermost.has(named) ? maxLength : brief));
  const leftOut = shown.size < references.size ? 'types' : described.length < shown.size ? 'descriptions' : undefined;
  return { signature, definitions: [...shown.values()], leftOut };
}

function bodyOf(named: NamedShape, isDescribed: boolean, references: Set<NamedShape>): string {
  const shape = resolved(named);
  if (shape.kind !== 'input' && shape.kind !== 'enum') return definitionOf(named, styleOf(references));
  const about = comment([isDescribed && shape.description]);
  if (shape.kind === 'enum') {
    const { values, excerpt } = shape;
    if (!excerpt) return literals(values) + about;
    return `${literals(values.slice(0, excerpt.count))} | ... /* describe_input_type shows all ${values.length} */`;
  }
  return `${shape.oneOf ? 'one of ' : ''}{ ${membersOf(shape, isDescribed, references)} }${about}`;
}

function membersOf({ fields }: InputShape, isDescribed: boolean, references: Set<NamedShape>): string {
  function member([key, field]: [string, Field]): string {
    const { shape, optional } = field;
    const { byDefault, rest } = splitDefault(field);
    // Nearly all that may be left out may be null, so only the exceptions are marked.
    const takesNull = shape.kind === 'nullable';
    const type = typeOf(optional && takesNull ? shape.inner : shape, styleOf(references));
    const notes = [optional && !takesNull && 'Not null.', isDescribed && rest];
    return `${keyOf(key)}${optional ? '?' : ''}: ${type}${byDefault}${comment(notes)}`;
  }
  return Object.entries(fields).map(member).join(', ');
}

function styleOf(references: Set<NamedShape>): Style {
  function nameOf(named: NamedShape): string {
    references.add(named);
    return named.name;
  }
  return { nameOf, depth: Number.POSITIVE_INFINITY, isDescribed: true, wholeEnums: [], integer: 'int' };
}

function comment(notes: (string | false | undefined)[]): string {
  const text = notes.filter(Boolean).join(' ');
  return text && ` /* ${commentText(text, Number.POSITIVE_INFINITY)} */`;
}
