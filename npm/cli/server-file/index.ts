// Reads `mcp.yml`: a server's options, and where each API's tools come from.
import { dirname, resolve } from 'node:path';
import { byName, type Entries, type Options } from '../../codegen/index.js';
import type { ToolDefinition } from '../../runtime/index.js';
import type { HeaderValues } from '../../runtime/transport/index.js';
import type { ServeOptions } from '../../server/index.js';
import { isObject } from '../../support/index.js';
import { readText } from '../files.js';
import { parseYaml } from '../yaml.js';
import { loadTools, type Origin } from './tools.js';
import { withVariables } from './variables.js';

export type { Origin, Sources } from './tools.js';

export type FileApi = Origin & {
  tools: ToolDefinition[];
  prefix: string;
  endpoint: URL;
  headers: HeaderValues;
};

export interface ServerFile {
  /** For `serve`, with the tools loaded and the folders absolute. */
  options: ServeOptions;
  apis: FileApi[];
}

const FOLDERS = ['prompts', 'resources', 'skills'];

export async function readServerFile(path: string): Promise<ServerFile> {
  const cwd = dirname(resolve(path));
  const { value } = parseYaml(await readText(path), path);
  if (!isObject(value) || !isObject(value.server)) throw new Error(`${path} has no \`server\`.`);
  const { groups, ...server } = value.server;
  const apis: FileApi[] = [];

  async function withTools({ schema, documents, config, manifest, ...given }: Options): Promise<Options> {
    const options = withVariables(given) as Options;
    const pointers = { schema: byName(schema as Entries), documents: byName(documents as Entries) };
    const origin: Origin = manifest
      ? { manifest: resolve(cwd, String(manifest)) }
      : { sources: { cwd, ...pointers, config: { ...(config as Options) } } };
    const tools = await loadTools(origin);
    const { prefix = '', headers = {} } = options as Partial<FileApi>;
    apis.push({ ...origin, tools, prefix, headers, endpoint: new URL(String(options.endpoint)) });
    return { ...options, tools };
  }

  const { server: _, ...top } = value;
  const options = Array.isArray(groups) ? (withVariables(server) as Options) : await withTools({ ...top, ...server });
  if (Array.isArray(groups)) {
    const loaded: Options[] = [];
    for (const group of groups) loaded.push(await withTools(group));
    options.groups = loaded;
  }
  for (const key of FOLDERS) if (typeof options[key] === 'string') options[key] = resolve(cwd, options[key]);
  if (typeof options.port === 'string') options.port = Number(options.port);
  return { options: options as unknown as ServeOptions, apis };
}
