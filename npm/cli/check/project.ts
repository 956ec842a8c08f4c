// What there is to check: the APIs of a server's file, or the one of a codegen config.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { byName, isUrl, type Options, ownOutputsOf } from '../../codegen/index.js';
import { toolsFromManifest } from '../../manifest/index.js';
import { mutationRule } from '../../runtime/call/index.js';
import type { ToolDefinition } from '../../runtime/index.js';
import { type HeaderValues, normalizeHeaders } from '../../runtime/transport/index.js';
import type { ContentFolders } from '../../server/content/index.js';
import { tableOfSet } from '../../server/tools/index.js';
import { meetsChoice } from '../../support/index.js';
import { findConfig, readCodegenProject } from '../generate/index.js';
import { ENDPOINT_VARIABLE, SERVER_FILE } from '../options.js';
import type { SavedSchema } from '../saved-schema/index.js';
import { parseUrl } from '../schema.js';
import { type ApiAddress, groupNamed, openServerFile } from '../server-file/index.js';
import type { CheckFlags } from './index.js';

/** The options that it reads. CI need not hold the variables of the others, such as the keys of `auth`. */
const NEEDED = [
  'endpoint',
  'headers',
  'prefix',
  'mutations',
  'localCaller',
  'toolSets',
  'prompts',
  'resources',
  'skills',
];

export interface CheckedApi extends ApiAddress {
  /** Says which it is, where there are several. */
  label?: string | undefined;
  prefix: string;
  /** A manifest has none. */
  saved: SavedSchema | undefined;
  loadTools(): Promise<ToolDefinition[]>;
  /** Whether anyone could call it. */
  allows(tool: ToolDefinition): boolean;
}

export interface Project {
  apis: CheckedApi[];
  /** Absent unless `apis` are all that the server has. */
  server?: { folders: ContentFolders; checkSets(tools: ReadonlyMap<string, unknown>): void } | undefined;
}

export async function readProject(file: string | undefined, flags: CheckFlags): Promise<Project> {
  const wantsCodegen = (flags.config ?? flags.output) !== undefined;
  if (file !== undefined && wantsCodegen) throw new Error("--config and --output cannot stand beside a server's file.");
  if (file !== undefined || (!wantsCodegen && existsSync(SERVER_FILE))) return ofServerFile(file ?? SERVER_FILE, flags);
  if (!wantsCodegen && !findConfig())
    throw new Error(`This folder has no ${SERVER_FILE} and no codegen config. Give a server's file, or --config FILE.`);
  if (flags.group !== undefined) throw new Error("--group needs a server's file. In a codegen config, give --output.");
  return { apis: [await ofCodegenConfig(flags)] };
}

async function ofServerFile(path: string, flags: CheckFlags): Promise<Project> {
  const { options, settings, origins, toolsOf, placed } = await openServerFile(path, NEEDED);
  const hasScopes = ({ document }: ToolDefinition): boolean =>
    'auth' in options || document.operation.scopes.every((it) => meetsChoice(settings.localCaller?.scopes, it));
  const all = settings.groups.map(({ prefix, endpoint, headers, mutations }, index): CheckedApi => {
    const mayMutate = mutationRule(mutations);
    return {
      label: origins.length > 1 ? `Group ${prefix || index + 1}` : undefined,
      prefix,
      endpoint: flags.url === undefined ? (endpoint as URL) : parseUrl(flags.url),
      headers: headers as HeaderValues,
      saved: origins[index]?.sources,
      loadTools: () => toolsOf(index),
      allows: (tool) => (tool.document.operation.type === 'query' || mayMutate(tool.name)) && hasScopes(tool),
    };
  });
  const apis = flags.group === undefined ? all : [groupNamed(flags.group, all)];

  // One API's credentials must never reach another.
  const endpoints = new Set(apis.map((api) => `${settings.groups[all.indexOf(api)]?.endpoint}`));
  if (endpoints.size > 1 && (flags.url ?? flags.schemaHeader ?? flags.schemaHeaderEnv) !== undefined)
    throw new Error(`${path} has several APIs. Say with --group which one --url and the schema headers are for.`);

  function checkSets(tools: ReadonlyMap<string, unknown>): void {
    try {
      for (const [set, patterns] of Object.entries(settings.toolSets ?? {})) tableOfSet(tools, set, patterns);
    } catch (error) {
      throw placed(error);
    }
  }
  return { apis, server: apis.length === all.length ? { folders: settings, checkSets } : undefined };
}

async function ofCodegenConfig({ config: file, output: chosen, url }: CheckFlags): Promise<CheckedApi> {
  const { root, generate } = await readCodegenProject(file);
  const all = ownOutputsOf(root);
  if (all.length === 0) throw new Error('No output under `generates` has the plugin graphql-codegen-mcp.');
  const callable = all.filter(({ config }) =>
    /^(typescript|manifest|pydantic)$/.test(`${config.emit ?? 'typescript'}`),
  );
  const usual = callable.length > 0 ? callable : all;
  const outputs = chosen === undefined ? usual : all.filter((output) => resolve(output.file) === resolve(chosen));
  const [schema, ...others] = outputs.map(({ output }) => byName([root.schema, output.schema]));
  if (!schema || others.some((other) => JSON.stringify(other) !== JSON.stringify(schema)))
    throw new Error(`Give --output one of: ${all.map((output) => output.file).join(', ')}`);

  const urls = Object.keys(schema).filter(isUrl);
  const given = url ?? (process.env[ENDPOINT_VARIABLE] || (urls.length === 1 ? urls[0] : undefined));
  if (given === undefined)
    throw new Error(`The config does not say which API the tools call. Give --url, or set ${ENDPOINT_VARIABLE}.`);
  const headers = urls.includes(given) && ((schema[given] as Options | null)?.headers ?? root.config?.headers);

  return {
    prefix: '',
    endpoint: parseUrl(given),
    headers: normalizeHeaders(headers || {}, (fault) => new Error(`The schema's \`headers\` has ${fault}.`)),
    saved: { cwd: process.cwd(), schema },
    async loadTools() {
      const tools: ToolDefinition[] = [];
      // As under `dev`, a Zod expression that JSON Schema cannot say is no fault.
      for (const { output, config } of outputs)
        tools.push(
          ...toolsFromManifest(JSON.parse(await generate(output, { ...config, emit: 'manifest', isForDev: true }))),
        );
      return tools;
    },
    allows: () => true,
  };
}
