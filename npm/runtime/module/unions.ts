// Interfaces and unions: an object of the fields that all members share, refined by the branches. The shared fields
// are checked once, where a plain Zod union would check them for each branch at each level.
import * as z from 'zod';
import { type Forms, formsByKey, soleForm, withBranches } from './forms.js';

/** Branches that the `__typename` at `key` tells apart. Those that list no names take the rest. */
export function discriminatedUnion(key: string, common: object, branches: object[]): z.ZodType {
  const byName = new Map<unknown, z.ZodObject>();
  const forOthers: z.ZodObject[] = [];
  for (const branch of branches as z.ZodObject[]) {
    const typename = branch.shape[key];
    if (typename instanceof z.ZodLiteral) for (const name of typename.values) byName.set(name, branch);
    else forOthers.push(branch);
  }
  return withBranches(common, branches, (value, context) => {
    const named = byName.get(value[key]);
    const candidates = named ? [named] : forOthers;
    if (candidates.length > 0) forward(firstFit(candidates, value).issues, context);
    else context.addIssue({ code: 'invalid_value', values: [...byName.keys()] as string[], path: [key] });
  });
}

/** Branches that nothing tells apart. A value fits one of them, and each of its other keys fits a branch that has it. */
export function union(common: object, branches: object[]): z.ZodType {
  const options = (branches as z.ZodObject[]).map((schema) => {
    const keys = Object.keys(schema.shape);
    return { schema, keys, required: keys.filter((key) => !(schema.shape[key] instanceof z.ZodOptional)) };
  });
  const forms = formsByKey(options.map(({ schema }) => schema));
  // A branch may narrow a common field, and that must not hold for the others.
  for (const key of Object.keys((common as z.ZodObject).shape)) forms.delete(key);

  return withBranches(common, branches, (value, context) => {
    const has = (key: string): boolean => Object.hasOwn(value, key);
    // The branch that explains the most keys is nearly always right, and gives the most useful issues when none is.
    const ranked = options
      .map((option) => ({ ...option, explained: option.keys.filter(has).length }))
      .sort((a, b) => b.explained - a.explained);
    const complete = ranked.filter(({ required }) => required.every(has));
    const candidates = (complete.length > 0 ? complete : ranked.slice(0, 1)).map(({ schema }) => schema);
    const { fitting, issues } = firstFit(candidates, value);
    if (!fitting) return forward(issues, context);

    for (const [key, inner] of Object.entries(value)) {
      const own = forms.get(key);
      if (own && Object.hasOwn(fitting.shape, key))
        checkWithin(own, soleForm(fitting.shape[key]), inner, context, [key]);
      else if (own) checkForms(own, inner, context, [key]);
    }
  });
}

function checkForms(forms: Forms, value: unknown, context: z.RefinementCtx, path: PropertyKey[]): void {
  const { fitting, issues } = firstFit(forms.schemas, value);
  if (fitting) checkWithin(forms, soleForm(fitting), value, context, path);
  else forward(issues, context, path);
}

/**
 * The form that a value fits takes anything at a key that it does not select, so those that do must check it.
 * No object is checked twice, which would double the work at each level.
 */
function checkWithin(forms: Forms, fitted: Forms, value: unknown, context: z.RefinementCtx, path: PropertyKey[]): void {
  if (forms.isLeaf || forms.schemas.length === 1 || typeof value !== 'object' || value === null) return;
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) checkWithin(forms, fitted, item, context, [...path, index]);
    return;
  }
  for (const [key, inner] of Object.entries(value)) {
    const [nested, nestedFitted] = [forms.within().get(key), fitted.within().get(key)];
    if (nested && nestedFitted && !nested.isLeaf) checkWithin(nested, nestedFitted, inner, context, [...path, key]);
    else if (nested) checkForms(nested, inner, context, [...path, key]);
  }
}

/** The first schema that takes the value, else the issues of the first one. */
function firstFit<Schema extends z.ZodType>(
  schemas: Schema[],
  value: unknown,
): { fitting?: Schema; issues: z.core.$ZodIssue[] } {
  let firstIssues: z.core.$ZodIssue[] | undefined;
  for (const schema of schemas) {
    const issues = issuesOf(schema, value);
    if (issues.length === 0) return { fitting: schema, issues };
    firstIssues ??= issues;
  }
  return { issues: firstIssues ?? [] };
}

/** Kept while the outermost check runs. A wrong value is met by two routes, which would double at each level. */
let verdicts: Map<unknown, Map<z.ZodType, z.core.$ZodIssue[]>> | undefined;

function issuesOf(schema: z.ZodType, value: unknown): z.core.$ZodIssue[] {
  const known = verdicts?.get(value)?.get(schema);
  if (known) return known;
  const outer = verdicts;
  verdicts ??= new Map();
  try {
    const issues = schema.safeParse(value).error?.issues ?? [];
    if (outer && issues.length > 0) outer.set(value, (outer.get(value) ?? new Map()).set(schema, issues));
    return issues;
  } finally {
    verdicts = outer;
  }
}

function forward(issues: z.core.$ZodIssue[], context: z.RefinementCtx, prefix: PropertyKey[] = []): void {
  for (const { path, message } of issues) context.addIssue({ code: 'custom', path: [...prefix, ...path], message });
}
