import { resolve } from 'node:path';
import { runInThisContext } from 'node:vm';
import { messageOf } from '../../runtime/errors/index.js';
import type { ToolDefinition } from '../../runtime/index.js';
import type { RunningServer } from '../../server/index.js';
import { log } from '../../support/index.js';
import { summary } from '../changes.js';
import { readHeaders } from '../headers.js';
import { unknownMutation } from '../mutations.js';
import { ENDPOINT_VARIABLE } from '../options.js';
import { parseUrl } from '../schema.js';
import { startServer } from '../server.js';
import { localCallerOf } from './caller.js';
import type { DevFlags } from './index.js';
import { servePage } from './page.js';
import { followProject } from './project.js';

const NO_OPERATIONS = "There are no tools, since the config's `documents` hold no operations.";

/** The manifest was just made from the project's own config, so its scalars' Zod expressions run as a module's do. */
const compile = (expression: string) => runInThisContext(`(z) => (${expression})`);

export async function runDev(flags: DevFlags): Promise<void> {
  const url = flags.url ?? (process.env[ENDPOINT_VARIABLE] || undefined);
  const given = url === undefined ? undefined : parseUrl(url);
  const headers = readHeaders('--header', flags.header, flags.headerEnv);
  const localCaller = localCallerOf(flags);
  // Zod and the MCP SDK load while codegen does.
  const [project, { readTools }, { closeOnSignal, serveChanging }] = await Promise.all([
    followProject(flags),
    import('../../manifest/index.js'),
    import('../../server/node/index.js'),
  ]);
  const endpoint = given ?? schemaUrl(project.schemaUrls);
  let served: { text?: string; tools: ToolDefinition[] } = { tools: [] };

  /** Gives whether there is a module to write. After an error, the last good tools stay. */
  async function regenerate(replaceTools?: (tools: ToolDefinition[]) => Promise<void>): Promise<boolean> {
    try {
      const text = await project.generateManifest();
      const tools =
        text === served.text ? served.tools : text ? withViewsIn(flags.dir, readTools(JSON.parse(text), compile)) : [];
      if (tools !== served.tools) await replaceTools?.(tools);
      log(text ? `Generated ${summary(served.text === undefined ? tools : served.tools, tools)}` : NO_OPERATIONS);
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
    // It is no error, since the operation may be about to be written.
    const fault = unknownMutation(flags, served.tools);
    if (fault) log(fault);
    await project.write().catch((error) => {
      console.error(messageOf(error));
      log('The tools are served, but writing the generated files failed.');
    });
  }

  let hasModule = await regenerate();
  // To serve the same tools again reads their views again, so a reload of the page shows an edit.
  const page =
    flags.port === undefined
      ? undefined
      : await servePage(() => server.replaceTools(served.tools).then(() => server.url));
  const allowedOrigins = page ? [page] : [];
  let hasNamedPage = false;
  const server: RunningServer & { replaceTools(tools: ToolDefinition[]): Promise<void> } = await startServer(
    flags,
    async (settings) => {
      const optionsWith = (tools: ToolDefinition[]) => ({
        tools,
        endpoint,
        headers,
        localCaller,
        allowedOrigins,
        ...settings,
      });
      const running = await serveChanging(optionsWith(served.tools));
      return { ...running, replaceTools: (tools: ToolDefinition[]) => running.reload(optionsWith(tools)) };
    },
    served.tools,
  );
  let writing: Promise<void> | undefined;
  closeOnSignal(async () => writing);

  async function follow(): Promise<never> {
    for (;;) {
      if (page && !hasNamedPage && served.tools.some(({ view }) => view)) {
        log(`See the views at ${page}/`);
        hasNamedPage = true;
      }
      if (hasModule) writing = finish();
      await writing;
      await project.changed();
      hasModule = await regenerate(server.replaceTools);
    }
  }
  // Not awaited: the process ends when the server does.
  void follow();
}

/** A view's path starts at the project's folder, which need not be the working one. */
function withViewsIn(dir: string, tools: ToolDefinition[]): ToolDefinition[] {
  return tools.map((tool) =>
    typeof tool.view === 'string' ? Object.assign(tool, { view: resolve(dir, tool.view) }) : tool,
  );
}

function schemaUrl([url, other]: string[]): URL {
  if (url !== undefined && other === undefined) return parseUrl(url);
  throw new Error(`The config does not say which API the tools call. Give --url, or set ${ENDPOINT_VARIABLE}.`);
}
