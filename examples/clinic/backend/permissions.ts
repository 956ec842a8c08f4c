// DataSpace's list of allowed operations, each with its rules.
import { allMcpTools } from '../dataspace-graphql.js';

export interface Permission {
  name: string;
  /** The operation's exact text. Rules go by name, so any other text under that name would get around them. */
  body: string;
  /** Conditions that must hold before the operation runs. With no `typeName`, they read only the token. */
  checkSelects: { conditionValue: string; typeName: null; description: string }[];
  /** Conditions that the rows at a path of the result must meet. */
  pathConditions: { path: string; cond: string; description: string }[];
}

const RULES: Record<string, Partial<Permission>> = {
  searchPerson: {
    pathConditions: [
      {
        path: 'searchPerson',
        cond: `it.email == \${jwt:email} || 'manager' $in \${[]:jwt:realm_access.roles}`,
        description: 'People see their own record, and a manager sees all',
      },
    ],
  },
  createClinic: {
    checkSelects: [
      {
        conditionValue: `'administrator' $in \${jwt:roles}`,
        typeName: null,
        description: 'Only an administrator may create a clinic',
      },
    ],
  },
};

export const PERMISSIONS: Permission[] = allMcpTools.map(({ document }) => {
  const { name } = document.operation;
  return { name, body: String(document), checkSelects: [], pathConditions: [], ...RULES[name] };
});
