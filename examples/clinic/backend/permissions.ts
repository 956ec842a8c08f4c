// DataSpace's list of allowed operations, as `emit: dataspace-permissions` writes it, read as strictly as DataSpace does.
import { readFileSync } from 'node:fs';
import * as z from 'zod';

const Permission = z.strictObject({
  name: z.string(),
  /** The operation's exact text. Rules go by name, so any other text under that name would get around them. */
  body: z.string(),
  /** Whether the operation may run although it has no `checkSelects`. */
  allowEmptyChecks: z.boolean().default(false),
  /** Conditions that must hold before the operation runs. */
  checkSelects: z.array(
    z.strictObject({
      conditionValue: z.string(),
      typeName: z.null('This stand-in checks only the token, so it takes no rule with a typeName').optional(),
      description: z.string().nullish(),
    }),
  ),
  /** The condition that the rows at each path of the result must meet. Of two on one path, the last wins. */
  pathConditions: z
    .array(z.strictObject({ path: z.string(), cond: z.string() }))
    .transform((rules) => new Map(rules.map(({ path, cond }) => [path, cond]))),
});

export type Permission = z.output<typeof Permission>;

export function loadPermissions(file: string | URL = new URL('../permissions.json', import.meta.url)): Permission[] {
  return z.array(Permission).parse(JSON.parse(readFileSync(file, 'utf8')));
}
