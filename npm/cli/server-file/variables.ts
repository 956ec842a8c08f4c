// Fills in environment variables. The file is parsed by then, so a value cannot change its structure.
import { type Fault, isObject } from '../../support/index.js';

/** `$${`, `${NAME}`, `${NAME:-default}`, or else any other `${`. */
const VARIABLE = /\$\$\{|\$\{(?:([A-Za-z_]\w*)(?::-((?:(?!\$\{)[^}])*))?\})?/g;

/** A whole value, such as `$NAME` or `Bearer $NAME`. Taken as text, it would be a key that anyone could guess. */
const WITHOUT_BRACES = /^(\w+ )?(\$[A-Z][A-Z\d_]*|\$\([A-Z][A-Z\d_]*\)|%[A-Z][A-Z\d_]*%)$/;

// biome-ignore lint/suspicious/noTemplateCurlyInString: it shows the file's own syntax
const MALFORMED = 'A variable is written ${NAME} or ${NAME:-default}. For the characters ${ themselves, write $${.';

export interface Filled<Value> {
  value: Value;
  faults: (Fault & { isUnset?: boolean })[];
  /** Makes a number or a Boolean of a variable's text at `path`, and gives whether there was one to make. */
  retype(path: PropertyKey[]): boolean;
}

export function fillVariables<Value extends object>(given: Value): Filled<Value> {
  const faults: Filled<Value>['faults'] = [];
  const retypers = new Map<string, () => void>();

  function fillText(text: string, path: PropertyKey[]): string {
    if (WITHOUT_BRACES.test(text)) faults.push({ path, text: MALFORMED });
    return text.replace(VARIABLE, (written, name: string | undefined, fallback: string | undefined) => {
      if (written === '$${') return '${';
      const value = name && Object.hasOwn(process.env, name) ? process.env[name] : undefined;
      // An empty one is most often a secret that failed to arrive. One from a file or from `echo` ends in a line break.
      const filled = value?.trim() ? value.replace(/[\r\n]+$/, '') : fallback;
      const state = value === undefined ? 'not set' : 'empty';
      if (filled === undefined)
        faults.push({
          path,
          text: name ? `The environment variable ${name} is ${state}.` : MALFORMED,
          isUnset: !!name,
        });
      return filled ?? written;
    });
  }

  function fill(value: unknown, path: PropertyKey[]): unknown {
    if (typeof value === 'string') return fillText(value, path);
    if (!Array.isArray(value) && !isObject(value)) return value;
    const copy = Array.isArray(value) ? [...value] : { ...value };
    for (const [key, written] of Object.entries(value)) {
      const [at, filled] = [[...path, key], fill(written, [...path, key])];
      Reflect.set(copy, key, filled);
      const typed = typeof filled === 'string' && filled !== written ? typedValue(filled.trim()) : undefined;
      if (typed !== undefined) retypers.set(keyOf(at), () => Reflect.set(copy, key, typed));
    }
    return copy;
  }

  function retype(path: PropertyKey[]): boolean {
    retypers.get(keyOf(path))?.();
    return retypers.delete(keyOf(path));
  }

  return { value: fill(given, []) as Value, faults, retype };
}

function keyOf(path: PropertyKey[]): string {
  return JSON.stringify(path.map(String));
}

function typedValue(text: string): number | boolean | undefined {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : undefined;
}
