import { readHeaders } from '../headers.js';
import { unknownMutation } from '../mutations.js';
import { readScalarSchemas } from '../scalars.js';
import { loadSchema, parseUrl } from '../schema.js';
import { startServer } from '../server.js';
import type { ServeFlags } from './index.js';

export async function runServe(flags: ServeFlags): Promise<void> {
  const endpoint = parseUrl(flags.url);
  const headers = readHeaders('--header', flags.header, flags.headerEnv);
  // Zod, the engine and the MCP SDK load while the API works on its answer.
  const [{ schema }, { explorerTools, toolsFromSchema }, { serve }] = await Promise.all([
    loadSchema(flags.schema ?? endpoint, flags),
    import('../../explore/index.js'),
    import('../../server/index.js'),
  ]);

  const { include, exclude } = flags;
  const roots = toolsFromSchema(schema, { include, exclude, scalarSchemas: await readScalarSchemas(flags) });
  const tools = [...roots, ...(flags.explore ? explorerTools(schema, { record: flags.record }) : [])];
  if (tools.length === 0) throw new Error('There are no tools to serve. Check --include and --exclude.');
  const fault = unknownMutation(flags, roots, flags.explore ? ['execute_graphql'] : []);
  if (fault) throw new Error(fault);
  await startServer(flags, (settings) => serve({ tools, endpoint, headers, ...settings }), roots);
}
