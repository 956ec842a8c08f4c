// DataSpace's list of allowed operations, as `emit: dataspace-permissions` writes it.
import { readFileSync } from 'node:fs';
import * as z from 'zod';

const description = z.string().nullable();

const Permission = z.object({
  name: z.string(),
  /** The operation's exact text. Rules go by name, so any other text under that name would get around them. */
  body: z.string(),
  /** Conditions that must hold before the operation runs. */
  checkSelects: z.array(
    z.object({
      conditionValue: z.string(),
      typeName: z.null('This stand-in checks only the token, so it takes no rule with a typeName'),
      description,
    }),
  ),
  /** Conditions that the rows at a path of the result must meet. */
  pathConditions: z.array(z.object({ path: z.string(), cond: z.string() })),
});

export type Permission = z.infer<typeof Permission>;

export function loadPermissions(): Permission[] {
  return z.array(Permission).parse(JSON.parse(readFileSync(new URL('../permissions.json', import.meta.url), 'utf8')));
}
