import type { IncomingMessage, ServerResponse } from 'node:http';
import { once } from '../../support/index.js';
import {
  parseServeOptions,
  type ReplaceTools,
  type ServeOptions,
  type ServeSettings,
  type ToolGroup,
} from '../options.js';

export { closeOnSignal } from './signals.js';

export interface RunningServer<Url = string | undefined> {
  /** The MCP endpoint. There is none on stdio. */
  url: Url;
  /** Lets running calls finish, then stops. */
  close(): Promise<void>;
}

/** Serves the tools over Streamable HTTP, or over stdio when there is no `port`. */
export function serve(options: ServeOptions & { port: number }): Promise<RunningServer<string>>;
export function serve(options: ServeOptions): Promise<RunningServer>;
export async function serve(options: ServeOptions): Promise<RunningServer> {
  return start(parseServeOptions(options));
}

/** `serve` for the `dev` command. Its clients are told when the tools are replaced. */
export async function serveChanging(
  options: ServeOptions & ToolGroup,
): Promise<RunningServer & { replaceTools: ReplaceTools }> {
  let replaceTools: ReplaceTools;
  const server = await start({
    ...parseServeOptions(options),
    takeReplacer(replace) {
      replaceTools = replace;
    },
  });
  return { ...server, replaceTools: (tools) => replaceTools(tools) };
}

async function start(settings: ServeSettings): Promise<RunningServer> {
  // Loaded on demand, so that a bundle that uses only `createHandler` leaves out Node's servers.
  if (settings.port === undefined) return (await import('./stdio.js')).serveStdio(settings);
  return (await import('./http.js')).serveHttp(settings);
}

export type FetchHandler = (request: Request) => Promise<Response>;

/** `body` is what the app has parsed, if it is not `request.body`. A function there, such as Express's `next`, is ignored. */
export type NodeHandler = (request: IncomingMessage, response: ServerResponse, body?: unknown) => Promise<void>;

/** Fits what `createHandler` gives to Express, Fastify or `node:http`, whether or not they have read the body. */
export function toNodeHandler(handler: FetchHandler): NodeHandler {
  if (typeof handler !== 'function') throw new TypeError('toNodeHandler: give it what `createHandler` returns.');
  const mounted = once(async () => (await import('./mount.js')).mount(handler));
  return async (request, response, body) => (await mounted())(request, response, body);
}
