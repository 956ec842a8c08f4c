// A stand-in for Platform V DataSpace, so that the example runs anywhere. It keeps sample data in memory,
// and understands only the conditions that the example needs. With a real DataSpace you need none of this folder.
import { createYoga } from 'graphql-yoga';
import { listenOnLoopback } from '../listen.js';
import { createAccessCheck } from './access.js';
import { loadPermissions, type Permission } from './permissions.js';
import { checkRulePaths } from './rule-paths.js';
import { type Database, sampleData } from './sample-data.js';
import { executableSchema } from './schema.js';

export interface BackendOptions {
  /** A free one by default. */
  port?: number;
  /** Whose tokens to trust. Without it, only requests with no token are served. */
  issuer?: string;
  database?: Database;
  /** permissions.json by default. `off` is for development: any operation runs, introspection too, under no rule. */
  allowList?: Permission[] | 'off';
}

export interface Backend {
  url: string;
  close(): Promise<void>;
}

/** Listens on loopback. */
export async function startBackend(options: BackendOptions = {}): Promise<Backend> {
  const { port, issuer, database = sampleData(new Date()), allowList = loadPermissions() } = options;
  const schema = executableSchema(database);
  if (allowList !== 'off') for (const permission of allowList) checkRulePaths(permission, schema);
  const context = createAccessCheck(allowList, issuer);
  const yoga = createYoga({ schema, context, cors: false, graphiql: false });
  const { origin, close } = await listenOnLoopback(yoga, port);
  return { url: `${origin}/graphql`, close };
}
