import { log } from '../../runtime/support/index.js';
import { readHeaders } from '../headers.js';
import { manifest } from '../manifest.js';
import { loadSchema, parseUrl } from '../schema.js';
import type { ServeFlags } from './index.js';

export async function runServe(flags: ServeFlags): Promise<void> {
  const endpoint = parseUrl(flags.url);
  const headers = readHeaders('--header', flags.header, flags.headerEnv);
  // Zod, the engine and the MCP SDK load while the API works on its answer.
  const [{ schema }, { isMutation, mutationPolicy, readScalarSchemas, rootTools }, { explorerTools }, { serve }] =
    await Promise.all([
      loadSchema(flags.schema ?? endpoint, flags),
      import('../tools.js'),
      import('../../explore/index.js'),
      import('../../server/index.js'),
    ]);

  const roots = rootTools(schema, flags, await readScalarSchemas(flags));
  const tools = [...roots, ...(flags.explore ? explorerTools(schema, { record: flags.record }) : [])];
  if (tools.length === 0) throw new Error('There are no tools to serve. Check --include and --exclude.');
  const mutationNames = roots.filter(isMutation).map(({ name }) => name);
  const mutations = mutationPolicy(flags, flags.explore ? [...mutationNames, 'execute_graphql'] : mutationNames);

  const { port, host, discovery, allowUnauthenticated, allowedHost: allowedHosts } = flags;
  const settings = { version: manifest.version, port, host, discovery, allowUnauthenticated, allowedHosts };
  const { url } = await serve({ tools, endpoint, headers, mutations, ...settings }).catch((error) => {
    throw inTermsOfFlags(error, flags);
  });
  if (mutations === 'deny' && mutationNames.length > 0) {
    log('To allow mutations, add --allow-mutation NAME or --allow-all-mutations.');
  }
  log(url ? `Listening on ${url}` : 'Serving on stdio');
}

function inTermsOfFlags(cause: NodeJS.ErrnoException, { host, port }: ServeFlags): Error {
  if (cause.code === 'EADDRINUSE') return new Error(`Port ${port} is in use. Give another --port.`, { cause });
  if (cause.code !== 'ERR_UNAUTHENTICATED_HOST') return cause;
  return new Error(
    `Refusing to listen on ${host}: anyone who can reach it could call the API with this server's credentials. ` +
      'Add --allow-unauthenticated if something else guards it, or use `init` and give its server `auth`.',
    { cause },
  );
}
