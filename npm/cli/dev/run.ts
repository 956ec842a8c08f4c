import { messageOf } from '../../runtime/errors/index.js';
import type { ToolDefinition } from '../../runtime/index.js';
import { log } from '../../support/index.js';
import type { Layout } from '../codegen/index.js';
import { readHeaders } from '../headers.js';
import { ENDPOINT_VARIABLE } from '../options.js';
import { parseUrl } from '../schema.js';
import { type ServerSettings, startServer } from '../server.js';
import type { DevFlags } from './index.js';
import { openProject } from './project.js';

const NO_OPERATIONS = "There are no tools, since the config's `documents` hold no operations.";

export async function runDev(flags: DevFlags): Promise<void> {
  const url = flags.url ?? (process.env[ENDPOINT_VARIABLE] || undefined);
  const given = url === undefined ? undefined : parseUrl(url);
  const headers = readHeaders('--header', flags.header, flags.headerEnv);
  // Zod and the MCP SDK load while codegen does.
  const [project, { loadTools }, { isMutation, mutationPolicy }, { closeOnSignal, serveChanging }] = await Promise.all([
    openProject(flags),
    import('./load-tools.js'),
    import('../tools.js'),
    import('../../server/node/index.js'),
  ]);
  const endpoint = given ?? schemaUrl(project.layout);
  const mutations = flags.allowAllMutations ? 'allow' : (flags.allowMutation ?? 'deny');
  let served: { text?: string; tools: ToolDefinition[] } = { tools: [] };

  /** Gives whether there is a module to write. After an error, the last good tools stay. */
  async function regenerate(replaceTools?: (tools: ToolDefinition[]) => void): Promise<boolean> {
    try {
      const text = await project.generate();
      const tools = text === served.text ? served.tools : loadTools(text);
      if (tools !== served.tools) replaceTools?.(tools);
      log(text ? summary(served.text === undefined ? tools : served.tools, tools) : NO_OPERATIONS);
      served = { text, tools };
      return text !== '';
    } catch (error) {
      console.error(messageOf(error));
      log(served.text === undefined ? 'No tools until that is mended.' : 'The last good tools stay.');
      return false;
    }
  }

  /** It comes after the tools are served, since a hook such as a formatter may be slow. */
  async function finish(): Promise<void> {
    const mutationNames = served.tools.filter(isMutation).map(({ name }) => name);
    try {
      mutationPolicy(flags, mutationNames);
    } catch (error) {
      // It may be about to be written.
      log(messageOf(error));
    }
    await project.write().catch((error) => {
      console.error(messageOf(error));
      log('The tools are served, but writing the generated files failed.');
    });
  }

  let hasModule = await regenerate();
  const start = (settings: ServerSettings) =>
    serveChanging({ tools: served.tools, endpoint, headers, mutations, ...settings });
  const server = await startServer(flags, start, mutations === 'deny' && served.tools.some(isMutation));

  let writing: Promise<void> | undefined;
  closeOnSignal(async () => writing);

  async function follow(): Promise<never> {
    for (;;) {
      if (hasModule) writing = finish();
      await writing;
      await project.changed();
      hasModule = await regenerate(server.replaceTools);
    }
  }
  // Not awaited: the process ends when the server does.
  void follow();
}

function schemaUrl({ schemaUrls: [url, other] }: Layout): URL {
  if (url !== undefined && other === undefined) return parseUrl(url);
  throw new Error(`The config does not say which API the tools call. Give --url, or set ${ENDPOINT_VARIABLE}.`);
}

const MAX_NAMES = 10;

function summary(before: ToolDefinition[], after: ToolDefinition[]): string {
  function only(label: string, tools: ToolDefinition[], others: ToolDefinition[]): string {
    const known = new Set(others.map(({ name }) => name));
    const names = tools.map(({ name }) => name).filter((name) => !known.has(name));
    const more = names.length > MAX_NAMES ? ` and ${names.length - MAX_NAMES} more` : '';
    return names.length > 0 ? ` ${label}: ${names.slice(0, MAX_NAMES).join(', ')}${more}.` : '';
  }
  const count = `${after.length} ${after.length === 1 ? 'tool' : 'tools'}`;
  return `Generated ${count}.${only('New', after, before)}${only('Gone', before, after)}`;
}
