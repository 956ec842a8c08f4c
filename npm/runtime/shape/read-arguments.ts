// The walk that reads arguments: it respells, checks, stops after enough problems, and bounds their size.
import { isObject, valueAt } from '../../support/index.js';
import { resolved, withoutNull } from './objects.js';
import { enumProblem, MAX_PROBLEMS, mismatch, notOneKey, numberProblem, textProblem, unknownKeys } from './problems.js';
import { fromText, isQuotedNull } from './respell.js';
import { ASK_FOR_STRING, checkScalarArgument, hasLostDigits, takesKindOf } from './scalars.js';
import { createMeasure } from './size.js';
import type { Field, InputShape, NamedShape, Problem, ReadArguments, Shape, Variables } from './types.js';

interface ArgumentReading {
  /** Takes another spelling where the type leaves one reading of it, such as `"2"` for an `Int`. */
  respell?: boolean;
  /** Makes plain a value that is in a client's own spelling. JSON text is in that of the arguments around it. */
  decode?: ((value: unknown, path: PropertyKey[], problems: Problem[]) => unknown) | undefined;
  maxValues?: number;
}

/** The JSON types that clients send as text. A string has none, since any text is one already. */
const TYPE_OF_KIND: Partial<Record<Shape['kind'], string>> = {
  int: 'number',
  float: 'number',
  boolean: 'boolean',
  list: 'array',
  input: 'object',
};

/** It never changes `args`, and copies only what it respells. */
export function readArguments(root: Shape, args: unknown, reading: ArgumentReading = {}): ReadArguments {
  const { respell, decode, maxValues } = reading;
  const measure = createMeasure(maxValues);
  const problems: Problem[] = [];
  const path: PropertyKey[] = [];
  const files: PropertyKey[][] = [];

  function report(message: string | undefined, below: PropertyKey[] = []): void {
    if (message) problems.push({ path: [...path, ...below], message });
  }

  function readAt(key: PropertyKey, shape: Shape, value: unknown): unknown {
    if (problems.length >= MAX_PROBLEMS) return value;
    path.push(key);
    const spelt = respell ? respelt(shape, value) : value;
    const read = spelt === value ? checkValue(resolved(shape), value) : admit(shape, spelt);
    path.pop();
    return read;
  }

  /** For the arguments, and for what JSON text in them spells, which was one value when they were measured. */
  function admit(shape: Shape, value: unknown): unknown {
    const before = problems.length;
    // Decoding recurses too, so what it is given has the limits by itself.
    let excess = decode && createMeasure()(value, path.length);
    const plain = decode && !excess ? decode(value, path, problems) : value;
    excess ??= measure(plain, path.length);
    if (excess) problems.push(excess);
    return problems.length > before ? value : checkValue(resolved(shape), plain);
  }

  function checkValue(shape: Exclude<Shape, NamedShape>, value: unknown): unknown {
    switch (shape.kind) {
      case 'nullable':
        return value === null ? value : checkValue(resolved(shape.inner), value);
      case 'string':
      case 'id':
        if (typeof value !== 'string') report(hasLostDigits(value) ? ASK_FOR_STRING : mismatch('string', value));
        else report(textProblem(shape, value));
        return value;
      case 'boolean':
        if (typeof value !== 'boolean') report(mismatch('boolean', value));
        return value;
      case 'int':
      case 'float':
        report(numberProblem(shape, value));
        return value;
      case 'enum':
        if (!shape.values.includes(value as string)) report(enumProblem(shape, value));
        return value;
      case 'scalar':
        if (shape.isFile) files.push([...path]);
        for (const problem of checkScalarArgument(shape, value)) report(problem.message, problem.path);
        return value;
      case 'list':
        if (!Array.isArray(value)) return report(mismatch('array', value));
        if (value.length <= (shape.maxItems ?? Infinity)) return readList(shape.item, value);
        return report(`expected at most ${shape.maxItems} items, received ${value.length}`);
      case 'input':
        return isObject(value) ? readInput(shape, value) : report(mismatch('object', value));
      // Only the explorer gives one of these, for variables that graphql-js has checked.
      case 'object':
      case 'knownMembers':
      case 'typename':
      case 'otherTypename':
        return value;
    }
  }

  function readList(item: Shape, list: unknown[]): unknown[] {
    const read = Array.from(list, (value, index) => readAt(index, item, value));
    return read.every((value, index) => value === list[index]) ? list : read;
  }

  function readInput({ fields, oneOf }: InputShape, given: Variables): Variables {
    // In a spelling where null leaves a key out, so does its text.
    const isLeftOut = ([key, value]: [string, unknown]): boolean =>
      Object.hasOwn(fields, key) && spellsNull((fields[key] as Field).shape, value);
    const object = decode ? Object.fromEntries(Object.entries(given).filter((entry) => !isLeftOut(entry))) : given;
    let read = object;
    for (const [key, { shape, optional }] of Object.entries(fields)) {
      const value = valueAt(object, [key]);
      if (value === undefined && optional) continue;
      const own = readAt(key, shape, value);
      if (own !== value) read = { ...read, [key]: own };
    }
    const keys = Object.keys(object);
    const unknown = keys.filter((key) => !Object.hasOwn(fields, key));
    if (unknown.length > 0) report(unknownKeys(unknown, Object.keys(fields)));
    else if (oneOf && keys.filter((key) => object[key] !== undefined).length !== 1)
      report(notOneKey(Object.keys(fields)));
    return read;
  }

  const variables = admit(root, args) as Variables;
  return files.length > 0 ? { variables, problems, files } : { variables, problems };
}

/** Whether it is the text `null`, for a type that takes no text. No enum has such a value. */
function spellsNull(wrapped: Shape, value: unknown): boolean {
  if (!isQuotedNull(value)) return false;
  const shape = withoutNull(wrapped);
  return shape.kind === 'scalar' ? !takesKindOf(value, shape.json) : shape.kind !== 'string' && shape.kind !== 'id';
}

/** Whether a whole number can only mean its text. */
function takesDigits(shape: Shape): boolean {
  return shape.kind === 'id' || (shape.kind === 'scalar' && takesKindOf('', shape.json) && !takesKindOf(0, shape.json));
}

function respelt(wrapped: Shape, value: unknown): unknown {
  const shape = withoutNull(wrapped);
  if (Number.isSafeInteger(value)) return takesDigits(shape) ? String(value) : value;
  if (typeof value !== 'string') return value;
  if (spellsNull(shape, value)) return null;
  const type = shape.kind === 'scalar' ? (shape.isFile ? 'object' : shape.json.type) : TYPE_OF_KIND[shape.kind];
  return fromText(value, type, { mayRound: shape.kind === 'float' });
}
