import type { IncomingMessage, ServerResponse } from 'node:http';
import { log } from '../../support/index.js';
import { openContent } from '../content/index.js';
import { parseServeOptions, type ServeOptions } from '../options.js';
import { RedisStore } from '../redis-store.js';
import { openTools } from '../tools/index.js';
import { noteLongList } from './long-list.js';
import { answerMounted } from './mount.js';
import { reloaded } from './reload.js';
import { closeOnSignal } from './signals.js';
import { watchUnfinished } from './unfinished.js';

export { parseServeOptions, type ServeSettings, serveOptionNames } from '../options.js';
export { closeOnSignal };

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
  const { url, close } = await start(options, false);
  return { url, close };
}

export interface ChangingServer extends RunningServer {
  /** Takes all of these options, reads the folders again and tells the clients, or rejects and changes nothing. */
  reload(options: ServeOptions): Promise<void>;
}

/** `serve` for the `dev` and `start` commands. */
export function serveChanging(options: ServeOptions): Promise<ChangingServer> {
  return start(options, true);
}

async function start(options: ServeOptions, mayChange: boolean): Promise<ChangingServer> {
  const parsed = parseServeOptions(options);
  const content = openContent(parsed);
  const { uploadFolders = [] } = parsed;
  const readFile =
    uploadFolders.length > 0 ? await (await import('./upload-folders.js')).openUploadFolders(uploadFolders) : undefined;
  const first = { ...parsed, content, readFile };
  const unfinished = watchUnfinished(first);
  const { auth, host, port, store, localCaller } = unfinished.settings;
  if (auth && port === undefined) throw new TypeError('`auth` needs `port`: no token comes with a request on stdio.');
  // Node ends the process on a write to a closed stderr, unless someone listens for the error.
  process.stderr.off('error', ignore).on('error', ignore);
  const tools = openTools(unfinished.settings, mayChange);
  await content?.load();
  // Loaded on demand, so that a bundle that uses only `createHandler` leaves out Node's servers.
  const { listen } = await (port === undefined ? import('./stdio.js') : import('./http.js'));
  const ownStore = store instanceof RedisStore ? store : undefined;
  await ownStore?.open();
  const finish = (deadline: number): Promise<void> => unfinished.finish(deadline).finally(() => ownStore?.close());
  const { url, close } = await Promise.resolve()
    .then(() => listen(tools, { ...unfinished, finish }))
    .catch((error) => {
      ownStore?.close();
      throw error;
    });
  async function reload(next: ServeOptions): Promise<void> {
    const settings = unfinished.watch(reloaded(options, first, next));
    const replaceTools = (): void => tools.replace?.(settings);
    await (content ? content.load(replaceTools) : replaceTools());
  }
  const server = { url, close: closeOnSignal(close), reload };
  if (!options.discovery) noteLongList(tools.current.allowed.filter(({ tool }) => tool.isForModel).length);
  if (url) log(`Listening on ${url}${['0.0.0.0', '::'].includes(host) ? ' and on every other address' : ''}`);
  if (url && localCaller) log("Whatever reaches that address has the local caller's rights. Put no proxy before it.");
  return server;
}

function ignore(): void {}

/** `body` is what the app has parsed, if it is not `request.body`. A function there, such as Express's `next`, is ignored. */
export type NodeHandler = (request: IncomingMessage, response: ServerResponse, body?: unknown) => Promise<void>;

/** Fits what `createHandler` gives to Express, Fastify or `node:http`, whether or not they have read the body. */
export function toNodeHandler(handler: (request: Request) => Promise<Response>): NodeHandler {
  if (typeof handler !== 'function') throw new TypeError('toNodeHandler: give it what `createHandler` returns.');
  return (request, response, body) => answerMounted(handler, request, response, body);
}
