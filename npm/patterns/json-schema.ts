// Checks a JSON Schema that has patterns. Zod would run each as a RegExp, so it gets one level at a time, without them.
import * as z from 'zod/v4';
import {
  checkWithZod,
  type JsonSchema,
  MAX_PROBLEMS,
  mismatch,
  noMatch,
  type Problem,
  reporting,
} from '../runtime/shape/index.js';
import { fromJsonSchema, isObject, valueAt } from '../support/index.js';
import { compile } from './pattern.js';

type Keywords = z.core.JSONSchema.JSONSchema;
type Schema = Keywords | boolean;
type Check = (value: unknown) => Problem[];
type Convert = (schema: Schema) => Check;

/** As Zod's `fromJSONSchema`. It throws for a pattern or a keyword that cannot be checked. */
export function withPatterns(root: JsonSchema): z.ZodType {
  const converted = new Map<Schema, Check>();

  function convert(schema: Schema): Check {
    if (typeof schema === 'boolean') return () => (schema ? [] : problem('expected nothing here'));
    const known = converted.get(schema);
    if (known) return known;
    const checks: Check[] = [];
    // The first to fail ends it, so that a length is bounded before a pattern runs.
    const check: Check = (value) =>
      checks.reduce<Problem[]>((found, next) => (found.length > 0 ? found : next(value)), []);
    converted.set(schema, check);

    const { pattern, $ref, allOf = [], anyOf, oneOf } = schema;
    checks.push(ownCheck(schema), objectCheck(schema, convert), listCheck(schema, convert), ...allOf.map(convert));
    if (pattern !== undefined) checks.push(patternCheck(pattern));
    if ($ref !== undefined) checks.push(convert(resolve(root, $ref)));
    if (anyOf) checks.push(choiceCheck(anyOf.map(convert), Infinity));
    if (oneOf) checks.push(choiceCheck(oneOf.map(convert), 1));
    return check;
  }

  return z.unknown().superRefine(reporting(convert(root as Keywords)));
}

const problem = (message: string): Problem[] => [{ path: [], message }];

function resolve(root: JsonSchema, reference: string): Schema {
  const [start, ...steps] = reference.split('/').map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  const target = start === '#' ? valueAt(root, steps) : undefined;
  if (isObject(target) || typeof target === 'boolean') return target as Schema;
  throw new Error(`\`${reference}\` refers to nothing in this schema`);
}

/** Its type, its bounds, its format and the like. */
function ownCheck(schema: JsonSchema): Check {
  const { pattern, $ref, allOf, anyOf, oneOf, ...flat } = schema;
  const { properties, required, patternProperties, additionalProperties, propertyNames, ...keyless } = flat;
  const { prefixItems, contains, minContains, maxContains, default: _, ...own } = keyless;
  const zod = fromJsonSchema(z, { ...own, items: true });
  return (value) => checkWithZod(zod, value);
}

function patternCheck(source: string): Check {
  const program = compile(source);
  return (value) => (typeof value !== 'string' || program.test(value) ? [] : problem(noMatch(source)));
}

function choiceCheck(options: Check[], most: number): Check {
  return (value) => {
    const faults = options.flatMap((check) => check(value).slice(0, 1));
    const fitting = options.length - faults.length;
    if (fitting > most) return problem('expected a value that fits only one of its forms');
    if (fitting > 0) return [];
    // The form that the value got furthest into is the one that was meant.
    const depth = Math.max(0, ...faults.map(({ path }) => path.length));
    if (depth > 0) return faults.filter(({ path }) => path.length === depth).slice(0, 1);
    return problem(`fits none of its forms: ${[...new Set(faults.map(({ message }) => message))].join('; ')}`);
  };
}

function objectCheck(schema: Keywords, convert: Convert): Check {
  const { properties = {}, required = [], patternProperties = {}, additionalProperties = true } = schema;
  const named = new Map(Object.entries(properties).map(([key, inner]) => [key, convert(inner)]));
  const matched = Object.entries(patternProperties).map(([key, inner]) => [compile(key), convert(inner)] as const);
  const valid = [...named.keys(), ...Object.keys(patternProperties).map((source) => `any that matches ${source}`)];
  const unknownKey: Check = () => problem(`unknown key; valid keys are ${valid.join(', ') || 'none'}`);
  const other = additionalProperties === false ? unknownKey : convert(additionalProperties);
  const { propertyNames = true } = schema;
  const checkName = convert(isObject(propertyNames) ? { type: 'string', ...propertyNames } : propertyNames);

  function checkEntry(key: string, value: unknown): Problem[] {
    if (value === undefined) return required.includes(key) ? problem(mismatch('a value', value)) : [];
    const [badName] = checkName(key);
    if (badName) return problem(`as a key, ${badName.message}`);
    const checks = matched.flatMap(([program, check]) => (program.test(key) ? check : [])).concat(named.get(key) ?? []);
    return checks.length > 0 ? checks.flatMap((check) => check(value)) : other(value);
  }
  return (value) =>
    isObject(value)
      ? below(new Set([...required, ...Object.keys(value)]), (key) => checkEntry(key, valueAt(value, [key])))
      : [];
}

function listCheck(schema: Keywords, convert: Convert): Check {
  const { prefixItems = [], items = true, contains, minContains = 1, maxContains = Infinity } = schema;
  const [first, rest] = [prefixItems.map(convert), convert(items as Schema)];
  const counted = contains === undefined ? undefined : convert(contains);
  return (value) => {
    if (!Array.isArray(value)) return [];
    const problems = below(value.keys(), (index) => (first[index] ?? rest)(value[index]));
    if (problems.length > 0 || !counted) return problems;
    const count = value.filter((item) => counted(item).length === 0).length;
    if (count < minContains) return problem(`expected at least ${minContains} items that fit \`contains\``);
    return count > maxContains ? problem(`expected at most ${maxContains} items that fit \`contains\``) : [];
  };
}

function below<Key extends PropertyKey>(keys: Iterable<Key>, check: (key: Key) => Problem[]): Problem[] {
  const problems: Problem[] = [];
  for (const key of keys) {
    for (const { path, message } of check(key)) problems.push({ path: [key, ...path], message });
    if (problems.length >= MAX_PROBLEMS) break;
  }
  return problems;
}
