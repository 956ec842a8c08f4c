// What each entry's schema of options is made of. No message quotes a value, since it may be a secret.
import { distance } from 'fastest-levenshtein';
import * as z from 'zod/v4';
import { isTextList } from './json.js';

/** A timer fires at once for anything longer. */
const MAX_TIMEOUT_MS = 2_147_483_647;

/** A name that holds another, as `schemaHeaders` holds `headers`, is nearer to it than three slips are. */
const CONTAINED_DISTANCE = 2.5;

export interface Fault {
  /** Of the option, or of the key that is none. */
  path: PropertyKey[];
  /** A sentence that names the option. */
  text: string;
  /** For a key that is no option: those that may stand there. */
  known?: string[] | undefined;
  /** Only a function would do. */
  takesCode?: boolean | undefined;
}

export class OptionsError extends TypeError {
  readonly #faults: Fault[];

  constructor(faults: Fault[], owner?: string) {
    super(Array.from(new Set(faults.map(({ text }) => (owner ? `${owner}: ${text}` : text)))).join('\n'));
    this.#faults = faults;
  }

  get faults(): Fault[] {
    return this.#faults;
  }
}

/** The settled values, or an `OptionsError` with a line for each fault. `owner` names the function that was called. */
export function parseOptions<Schema extends z.ZodType>(
  owner: string,
  schema: Schema,
  given: unknown,
): z.output<Schema> {
  // Options are parsed once, so compiling a parser for them would only slow start-up.
  const parsed = schema.safeParse(given, { error: expectation, jitless: true });
  if (parsed.success) return parsed.data;
  throw new OptionsError(parsed.error.issues.flatMap(faultsOf), owner);
}

/**
 * An object of options. One that nothing reads must stop start-up: `confirms: true` would start a server that asks
 * nobody. `misplaced` comes from `withoutEffect`.
 */
export function optionsObject<Shape extends z.ZodRawShape>(
  shape: Shape,
  misplaced: z.ZodRawShape = {},
): z.ZodObject<Shape, z.core.$strict> {
  const all = { ...misplaced, ...shape };
  // Only its message can carry the right keys to `faultsOf`.
  return z.strictObject(all as Shape, {
    error: (issue) => (issue.code === 'unrecognized_keys' ? Object.keys(all).join(' ') : undefined),
  });
}

export function unknownOption(path: PropertyKey[], known: string[]): Fault {
  const key = String(path.at(-1));
  // With a slip of YAML, such as `{ key:secret }`, a value becomes part of a key.
  const shown = key.replace(/[:=\s].+/s, '...');
  const text = `${within(path.slice(0, -1))}\`${shown}\` is not an option. The nearest is \`${nearest(key, known)}\`.`;
  return { path, text, known };
}

/** Refuses options that exist, but would do nothing here. They keep their defaults. `advice` follows the name. */
export function withoutEffect(shape: z.ZodRawShape, advice: string): z.ZodRawShape {
  const refused = z.custom((value) => value === undefined, { error: advice, params: { isMisplaced: true } }).optional();
  const keepingDefault = (schema: z.core.$ZodType): z.ZodType =>
    schema instanceof z.ZodDefault ? refused.default(schema.def.defaultValue) : refused;
  return Object.fromEntries(Object.entries(shape).map(([key, schema]) => [key, keepingDefault(schema)]));
}

/** An option that is passed on as it is. `expected` follows "must be". */
export function checked<Value>(expected: string, isValid: (value: unknown) => boolean): z.ZodCustom<Value, Value> {
  return z.custom<Value>(isValid, { error: `must be ${expected}` });
}

/** An option that `read` turns into its settled value. It throws the error from `refuse` for a bad one. */
export function settled<Given, Value>(
  read: (given: Given, refuse: (fault: string) => Error) => Value,
): z.ZodPipe<z.ZodCustom<Given, Given>, z.ZodTransform<Value, Given>> {
  return z.custom<Given>().transform((given, context) => {
    try {
      return read(given, (fault) => new OptionFault(fault));
    } catch (error) {
      if (!(error instanceof OptionFault)) throw error;
      context.issues.push({ code: 'custom', message: error.message, input: given });
      return z.NEVER;
    }
  }) as z.ZodPipe<z.ZodCustom<Given, Given>, z.ZodTransform<Value, Given>>;
}

class OptionFault extends Error {}

/** An option with several forms. Unlike a union, it reports the faults of the one form that `pick` says was meant. */
export function byShape<Given, Value>(pick: (given: unknown) => z.ZodType<Value>): z.ZodType<Value, Given> {
  return z.custom<Given>().transform((given, context) => {
    const parsed = pick(given).safeParse(given, { error: expectation, jitless: true });
    if (parsed.success) return parsed.data;
    context.issues.push(...(parsed.error.issues as z.core.$ZodRawIssue[]));
    return z.NEVER;
  });
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): z.ZodCustom<number, number> {
  const isInRange = (value: unknown): boolean =>
    typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most;
  return checked(`a whole number from ${least}${most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : ''}`, isInRange);
}

export function milliseconds(least = 1): z.ZodCustom<number, number> {
  return wholeNumber(least, MAX_TIMEOUT_MS);
}

/** A missing environment variable must stop start-up: given to a JWT library, it would turn a check off. */
export function nonEmptyText(): z.ZodCustom<string, string> {
  return checked('a non-empty string', (value) => typeof value === 'string' && value !== '');
}

export function callback<Callback>(): z.ZodCustom<Callback, Callback> {
  const settings = { error: 'must be a function', params: { takesCode: true } };
  return z.custom<Callback>((value) => typeof value === 'function', settings);
}

/** `false` stands for no limit. */
export function byteLimit(): z.ZodCustom<number | false, number | false> {
  const isLimit = (value: unknown): boolean => value === false || (Number.isSafeInteger(value) && Number(value) > 0);
  return checked('a whole number above 0, or false', isLimit);
}

export function textList(expected: string): z.ZodCustom<readonly string[], readonly string[]> {
  return checked(expected, isTextList);
}

function expectation(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_value') return `must be ${alternatives(issue.values)}`;
  if (issue.code !== 'invalid_type') return undefined;
  const words: Record<string, string> = { object: 'an object', array: 'a list', boolean: 'true or false' };
  return `must be ${words[issue.expected] ?? `a ${issue.expected}`}`;
}

function alternatives(values: readonly unknown[]): string {
  const shown = values.map((value) => (typeof value === 'string' ? `'${value}'` : String(value)));
  return shown.join(', ').replace(/, (?=[^,]*$)/, ' or ');
}

function faultsOf(issue: z.core.$ZodIssue): Fault[] {
  const { path, message } = issue;
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => unknownOption([...path, key], message.split(' ')));
  }
  const { isMisplaced, takesCode } = (issue.code === 'custom' && issue.params) || {};
  const isAboutKey = path.length === 1 || isMisplaced;
  const subject = isAboutKey ? `${within(path.slice(0, -1))}\`${String(path.at(-1))}\`` : z.core.toDotPath(path);
  return [{ path, text: `${subject || 'the options'} ${message}.`, takesCode }];
}

function within(path: PropertyKey[]): string {
  return path.length > 0 ? `${z.core.toDotPath(path)}: ` : '';
}

export function nearest(key: string, names: string[]): string | undefined {
  const wrong = key.toLowerCase();
  const ranked = names.map((name) => {
    const right = name.toLowerCase();
    const edits = distance(wrong, right);
    const isContained = right.includes(wrong) || wrong.includes(right);
    return { name, edits, rank: isContained ? Math.min(edits, CONTAINED_DISTANCE) : edits };
  });
  return ranked.sort((a, b) => a.rank - b.rank || a.edits - b.edits)[0]?.name;
}
