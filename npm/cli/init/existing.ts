// The project that `init --add` adds to: a codegen config, which the project's own host reads, or a server's file.
import { existsSync } from 'node:fs';
import { basename, relative, resolve } from 'node:path';
import { buildSchema, type GraphQLSchema } from 'graphql';
import type { McpPluginConfig } from '../../plugin/index.js';
import { findConfig } from '../generate/index.js';
import { readHeaders } from '../headers.js';
import { SERVER_FILE } from '../options.js';
import { type ExistingOperation, type Layout, operationsOf, startCodegen } from '../project/index.js';
import { introspectAsHost, loadDocuments, loadSchema } from '../sources/index.js';
import type { InitFlags } from './index.js';

export interface ExistingProject {
  layout: Pick<Layout, 'cwd' | 'configFile' | 'schema' | 'operationPatterns'>;
  operations: ExistingOperation[];
  config: McpPluginConfig;
  loadSchema(): Promise<GraphQLSchema>;
  /** What makes tools of new operations. */
  nextCommand: 'generate' | 'start';
}

export async function readExisting(flags: InitFlags): Promise<ExistingProject> {
  const { dir, config, project, output, group } = flags;
  const file = relative('.', resolve(dir, config ?? SERVER_FILE));
  const prefersCodegen = (config ?? project ?? output ?? findConfig(dir)) !== undefined;
  const isServerFile =
    group !== undefined || (config ? basename(config) === SERVER_FILE : !prefersCodegen && existsSync(file));
  if (isServerFile) return ofServerFile(file, flags);

  const codegen = startCodegen(dir);
  return {
    layout: await codegen.run('readConfig', flags),
    ...(await codegen.run('describe')),
    loadSchema: async () => buildSchema(await codegen.run('printSchema'), { assumeValid: true }),
    nextCommand: 'generate',
  };
}

async function ofServerFile(path: string, flags: InitFlags): Promise<ExistingProject> {
  const { sources } = await (await import('../server-file/index.js')).readOrigin(path, flags.group);
  if (!sources) {
    const advice = 'Give the codegen config that writes it, with --dir or --config.';
    throw new Error(`${path} serves a manifest, so it has no operations to add to. ${advice}`);
  }
  const { cwd, schema, documents, config } = sources;
  const headers = readHeaders('--schema-header', flags.schemaHeader, flags.schemaHeaderEnv);
  const files = await loadDocuments(documents, cwd);
  return {
    layout: { cwd, configFile: resolve(path), schema, operationPatterns: Object.keys(documents) },
    operations: files.flatMap(operationsOf),
    config,
    loadSchema: () => loadSchema(schema, cwd, true, (url, options) => introspectAsHost(url, { headers, ...options })),
    nextCommand: 'start',
  };
}
