// The walk that reads an answer: it checks, tolerates what is newer than the schema, and keeps digits.
import { isObject, memoized, valueAt } from '../../support/index.js';
import { commonFields, objectIn, possibleFieldsOf, resolved, type Union, unionsOf } from './objects.js';
import { MAX_PROBLEMS, mismatch, notAChoice, numberProblem } from './problems.js';
import { checkScalar, takesKindOf } from './scalars.js';
import type { ObjectShape, Problem, ResultData, ScalarShape, Shape } from './types.js';

const TOO_MANY_DIGITS =
  'the API sent an integer past 2^53, which a number cannot hold. If this is a custom scalar, the owner of the ' +
  'server should let it be a string too, as in scalarSchemas: { Long: "z.union([z.number(), z.string()])" }';

interface AnswerReading {
  /** Lets pass what a newer or a laxer API sends, and notes it as drift. */
  tolerant?: boolean;
  /** With `tolerant`, puts in the nulls that a server left out. A field under `@skip` or `@include` stays out. */
  fillsNulls?: boolean;
  /** For data whose long numbers were kept as strings: the same from `JSON.parse`, which tells those from the API's. */
  rounded?: unknown;
}

const NEW_MEMBER = 'an interface or a union has a new member';

/** What an answer had that the schema does not allow, and that was let pass. */
export interface Drift extends Problem {
  /** What the owner of the server can do about it. */
  advice: string;
}

interface ReadAnswer {
  problems: Problem[];
  /** One for each place and kind, however many items have it. A path has no list indices. */
  drift: Drift[];
}

/** It mends `data` in place: an `ID` becomes a string, and a `Float` that was kept as one a number. */
export function readAnswer(shape: Shape, data: unknown, reading: AnswerReading = {}): ReadAnswer {
  const reader = new AnswerReader(reading, []);
  reader.read(shape, data);
  return { problems: reader.problems, drift: [...reader.drift.values()] };
}

/** The problems of an object's branches alone, for a checker that has seen to the fields that all of them have. */
export function checkBranches(object: ObjectShape, value: ResultData): Problem[] {
  const reader = new AnswerReader({}, []);
  for (const union of unionsOf(object)) reader.readUnion(union, value);
  return reader.problems;
}

type Trial = 'exact' | 'tolerant';

class AnswerReader {
  readonly problems: Problem[] = [];
  readonly drift = new Map<string, Drift>();

  /** `verdicts` keeps what trials have found. A value is met by several routes, which would double at each level. */
  constructor(
    private readonly reading: AnswerReading,
    private readonly path: PropertyKey[],
    private readonly verdicts: Record<Trial, Map<unknown, Map<Shape, boolean>>> = {
      exact: new Map(),
      tolerant: new Map(),
    },
    private readonly isTrial = false,
  ) {}

  /** Gives the value as it should be. */
  read(wrapped: Shape, value: unknown): unknown {
    const shape = resolved(wrapped);
    switch (shape.kind) {
      case 'nullable':
        return value === null ? value : this.read(shape.inner, value);
      case 'string':
      case 'boolean':
        return typeof value === shape.kind ? value : this.report(mismatch(shape.kind, value), value);
      case 'id':
        if (typeof value === 'string') return value;
        if (Number.isSafeInteger(value) && this.tolerate('an ID came as a number'))
          return this.isTrial ? value : String(value);
        return this.report(mismatch('string', value), value);
      case 'int': {
        const problem = numberProblem(shape, value);
        if (!problem || (Number.isSafeInteger(value) && this.tolerate('an Int is past 32 bits'))) return value;
        return this.report(this.roundedAt([]) === undefined ? problem : TOO_MANY_DIGITS, value);
      }
      case 'float': {
        const number = typeof value === 'string' ? (this.roundedAt([]) ?? value) : value;
        return this.report(numberProblem(shape, number), number);
      }
      case 'enum':
        return this.readName(shape.values, value, 'an enum has a new value', this.path);
      case 'typename':
        return this.readName(shape.names, value, NEW_MEMBER, this.path.slice(0, -1));
      case 'otherTypename':
        if (typeof value !== 'string') return this.report(mismatch('string', value), value);
        return shape.names.includes(value)
          ? this.report(`expected a type other than ${shape.names.join(', ')}`, value)
          : value;
      case 'scalar':
        return this.readScalar(shape, value);
      case 'list':
        if (!Array.isArray(value)) return this.report(mismatch('array', value), value);
        for (let index = 0; index < value.length; index++) this.readAt(value, index, shape.item, value[index]);
        return value;
      case 'knownMembers':
      case 'object':
      case 'input':
        if (!isObject(value)) return this.report(mismatch('object', value), value);
        this.readObject(objectIn(shape) as ObjectShape, value, shape.kind === 'knownMembers');
        return value;
    }
  }

  private readAt(holder: object, key: string | number, shape: Shape, value: unknown): void {
    if (this.problems.length >= MAX_PROBLEMS) return;
    this.path.push(key);
    const read = this.read(shape, value);
    this.path.pop();
    if (read !== value) Reflect.set(holder, key, read);
  }

  private readName(names: readonly string[], value: unknown, drift: string, place: PropertyKey[]): unknown {
    if (names.includes(value as string)) return value;
    if (typeof value === 'string' && this.tolerate(drift, place)) return value;
    return this.report(notAChoice(names, value), value);
  }

  /** A scalar that is mapped to a number takes a fraction as a `Float` does. An integer may be an identifier. */
  private readScalar(scalar: ScalarShape, given: unknown): unknown {
    const holder = { value: given };
    const fractions = checkScalar(scalar, given).map(({ path }) => ({ path, rounded: this.roundedAt(path, given) }));
    if (fractions.length === 0) return given;
    for (const { path, rounded = Infinity } of fractions) {
      const place = ['value', ...path];
      if (Math.abs(rounded) > Number.MAX_SAFE_INTEGER) continue;
      Reflect.set(valueAt(holder, place.slice(0, -1)) as object, place.at(-1) as PropertyKey, rounded);
    }
    const problems = checkScalar(scalar, holder.value);
    if (problems.length > 0 && holder.value !== null && takesKindOf(holder.value, scalar.json)) {
      const drift = `a value does not fit the mapping of ${scalar.name} in scalarSchemas`;
      if (this.tolerate(drift, this.path, 'Widen the mapping if such values are right')) return holder.value;
    }
    for (const { path, message } of problems) {
      const isLong = this.roundedAt(path, holder.value) !== undefined;
      this.problems.push({ path: [...this.path, ...path], message: isLong ? TOO_MANY_DIGITS : message });
    }
    return holder.value;
  }

  private readObject(object: ObjectShape, value: ResultData, mayBeNewer: boolean): void {
    const isNewer =
      mayBeNewer && lacksKeys(object, value) && !namesKnownMember(object, value) && this.tolerate(NEW_MEMBER);
    for (const [key, { shape, optional }] of commonFields(object)) {
      const inner = Object.hasOwn(value, key) ? value[key] : undefined;
      if (inner === undefined && (optional || isNewer)) continue;
      if (inner !== undefined || shape.kind !== 'nullable' || !this.fillsNulls) this.readAt(value, key, shape, inner);
      else if (!this.isTrial) value[key] = null;
    }
    for (const union of unionsOf(object)) this.readUnion(union, value);
  }

  /** A value fits one branch. Unless its `__typename` picks that, each of its other keys fits a branch that has it. */
  readUnion(union: Union, value: ResultData): void {
    const { discriminator } = union.owner;
    const name = discriminator === undefined ? undefined : valueAt(value, [discriminator]);
    const branch =
      branchesByName(union).get(name as string) ??
      this.soleOwner(union, value) ??
      this.nearest(unnamedBranches(union, value), value);
    const before = this.problems.length;
    if (branch) this.readObject(branch, value, false);
    // A name that no branch has is a new member's.
    else if (discriminator !== undefined)
      this.readAt(value, discriminator, { kind: 'typename', names: [...branchesByName(union).keys()] }, name);
    else if (namesKnownMember(union.owner, value) || !this.tolerate(NEW_MEMBER))
      this.readObject(likeliest(union.branches, value)[0] as ObjectShape, value, false);
    if (this.problems.length > before || (branch && discriminator !== undefined)) return;
    // A branch may narrow a common field, and that must not hold for the others.
    const own = Object.keys(value).filter((key) => !commonFields(union.owner).has(key) && key !== discriminator);
    this.readOtherKeys(union.branches, branch ? [branch] : [], value, own);
  }

  private get fillsNulls(): boolean | undefined {
    return this.reading.tolerant && this.reading.fillsNulls;
  }

  /** Where only its keys tell a value's branch: the one that selects them all, and lacks nothing but nulls. */
  private soleOwner({ owner, branches }: Union, value: ResultData): ObjectShape | undefined {
    if (!this.fillsNulls || owner.discriminator !== undefined) return undefined;
    const isOwn = (key: string): boolean =>
      !commonFields(owner).has(key) && branches.some((one) => commonFields(one).has(key));
    const keys = Object.keys(value).filter(isOwn);
    const owners = branches.filter((branch) => keys.length > 0 && keys.every((key) => commonFields(branch).has(key)));
    if (owners.some((branch) => !lacksKeys(branch, value))) return undefined;
    const [fitting, other] = owners.filter((branch) => this.fits(branch, value, 'tolerant'));
    return other ? undefined : fitting;
  }

  /** `fitted` have read the value, but took anything at a key that they do not select. Those that do must check it. */
  private readOtherKeys(all: readonly Shape[], fitted: readonly Shape[], value: unknown, keys?: string[]): void {
    if (typeof value !== 'object' || value === null) return;
    const isList = Array.isArray(value);
    const [possible, read] = [possibleFieldsOf(all), possibleFieldsOf(fitted)];
    for (const key of isList ? value.keys() : (keys ?? Object.keys(value))) {
      const inner = Reflect.get(value, key);
      const shapes = isList ? all : (possible.get(key as string) ?? []);
      const known = isList ? fitted : read.get(key as string);
      const other = known ? undefined : this.nearest(shapes, inner);
      if (other) this.readAt(value, key, other, inner);
      this.path.push(key);
      if (isList || shapes.length > (known?.length ?? 1)) this.readOtherKeys(shapes, known ?? [other as Shape], inner);
      this.path.pop();
    }
  }

  /** One that the value fits, or else one that tolerates it, or else the first. */
  private nearest<Candidate extends Shape>(shapes: readonly Candidate[], value: unknown): Candidate | undefined {
    if (shapes.length < 2) return shapes[0];
    const fitting = (kind: Trial): Candidate | undefined => shapes.find((shape) => this.fits(shape, value, kind));
    return fitting('exact') ?? (this.reading.tolerant ? fitting('tolerant') : undefined) ?? shapes[0];
  }

  private fits(shape: Shape, value: unknown, kind: Trial): boolean {
    const verdicts = this.verdicts[kind];
    const known = verdicts.get(value)?.get(shape);
    if (known !== undefined) return known;
    const trial = new AnswerReader({ ...this.reading, tolerant: kind === 'tolerant' }, this.path, this.verdicts, true);
    trial.read(shape, value);
    const fits = trial.problems.length === 0;
    if (typeof value === 'object') verdicts.set(value, (verdicts.get(value) ?? new Map()).set(shape, fits));
    return fits;
  }

  /** The number at a path below here, if `value` has it as a string of its digits. */
  private roundedAt(below: PropertyKey[], value: unknown = ''): number | undefined {
    if (this.reading.rounded === undefined || typeof valueAt(value, below) !== 'string') return undefined;
    const rounded = valueAt(this.reading.rounded, [...this.path, ...below]);
    return typeof rounded === 'number' ? rounded : undefined;
  }

  private tolerate(message: string, place = this.path, advice = 'If the schema has changed, regenerate'): boolean {
    if (!this.reading.tolerant) return false;
    const path = place.filter((key) => typeof key === 'string');
    this.drift.set(`${path} ${message}`, { path, message, advice });
    return true;
  }

  private report(message: string | undefined, value: unknown): unknown {
    if (message) this.problems.push({ path: [...this.path], message });
    return value;
  }
}

function typenameOf(branch: ObjectShape, key: string | undefined): Shape | undefined {
  return key === undefined ? undefined : commonFields(branch).get(key)?.shape;
}

const branchesByName = memoized(({ owner, branches }: Union): ReadonlyMap<string, ObjectShape> => {
  const entries = branches.flatMap((branch) => {
    const typename = typenameOf(branch, owner.discriminator);
    return typename?.kind === 'typename' ? typename.names.map((name) => [name, branch] as const) : [];
  });
  return new Map(entries);
});

/** Those that list no names, or with no discriminator those that lack no key. */
function unnamedBranches({ owner: { discriminator }, branches }: Union, value: ResultData): ObjectShape[] {
  if (discriminator !== undefined) return branches.filter((one) => typenameOf(one, discriminator)?.kind !== 'typename');
  return likeliest(
    branches.filter((branch) => !lacksKeys(branch, value)),
    value,
  );
}

function lacksKeys(object: ObjectShape, value: ResultData): boolean {
  return [...commonFields(object)].some(([key, { optional }]) => !optional && !Object.hasOwn(value, key));
}

function likeliest(branches: ObjectShape[], value: ResultData): ObjectShape[] {
  const explained = (branch: ObjectShape): number =>
    Object.keys(value).filter((key) => commonFields(branch).has(key)).length;
  return branches.toSorted((a, b) => explained(b) - explained(a));
}

function namesKnownMember(object: ObjectShape, value: ResultData): boolean {
  return [...possibleFieldsOf([object])].some(([key, shapes]) =>
    shapes.some((shape) => shape.kind === 'typename' && shape.names.includes(value[key] as string)),
  );
}
