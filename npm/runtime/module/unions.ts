// Interfaces and unions: an object of the fields that all members share, refined by the branches. The shared fields
// are checked once, where a plain Zod union would check them for each branch at each level.
import * as z from 'zod';

type Value = Record<string, unknown>;

/** Branches that the `__typename` at `key` tells apart. One that lists no names takes those that no other lists. */
export function discriminatedUnion(key: string, common: object, branches: object[]): z.ZodType {
  const byName = new Map<unknown, z.ZodObject>();
  let forOthers: z.ZodObject | undefined;
  for (const branch of branches as z.ZodObject[]) {
    const typename = branch.shape[key];
    if (typename instanceof z.ZodLiteral) for (const name of typename.values) byName.set(name, branch);
    else forOthers = branch;
  }
  return (common as z.ZodObject).superRefine((value, context) => {
    const branch = byName.get(value[key]) ?? forOthers;
    if (branch) forward(issuesOf(branch, value), context);
    else context.addIssue({ code: 'invalid_value', values: [...byName.keys()] as string[], path: [key] });
  });
}

/** Branches that nothing tells apart. A value fits one of them, and each of its other keys fits a branch that has it. */
export function union(common: object, branches: object[]): z.ZodType {
  const options = (branches as z.ZodObject[]).map((schema) => {
    const keys = Object.keys(schema.shape);
    return { schema, keys, required: keys.filter((key) => !(schema.shape[key] instanceof z.ZodOptional)) };
  });
  const formsByKey = new Map<string, z.ZodType[]>();
  for (const { schema, keys } of options) {
    for (const key of keys) formsByKey.set(key, [...(formsByKey.get(key) ?? []), schema.shape[key]]);
  }

  return (common as z.ZodObject).superRefine((value: Value, context) => {
    const has = (key: string): boolean => Object.hasOwn(value, key);
    // The branch that explains the most keys is nearly always right, and gives the most useful issues when none is.
    const ranked = options
      .map((option) => ({ ...option, explained: option.keys.filter(has).length }))
      .sort((a, b) => b.explained - a.explained);
    const complete = ranked.filter(({ required }) => required.every(has));
    const candidates = (complete.length > 0 ? complete : ranked.slice(0, 1)).map(({ schema }) => schema);
    const { fitting, issues } = firstFit(candidates, value);
    if (!fitting) return forward(issues, context);

    for (const key of Object.keys(value)) {
      const forms = Object.hasOwn(fitting.shape, key) ? undefined : formsByKey.get(key);
      if (forms) forward(firstFit(forms, value[key]).issues, context, [key]);
    }
  });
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

function issuesOf(schema: z.ZodType, value: unknown): z.core.$ZodIssue[] {
  return schema.safeParse(value).error?.issues ?? [];
}

function forward(issues: z.core.$ZodIssue[], context: z.RefinementCtx, prefix: PropertyKey[] = []): void {
  for (const { path, message } of issues) context.addIssue({ code: 'custom', path: [...prefix, ...path], message });
}
