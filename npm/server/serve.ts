import { checkServeKeys } from './option-keys.js';
import type { HttpServeOptions, RunningServer, ServeOptions } from './options.js';

/** Serves the tools over Streamable HTTP, or over stdio when there is no `port`. */
export function serve(options: HttpServeOptions): Promise<RunningServer<string>>;
export function serve(options: ServeOptions): Promise<RunningServer>;
export async function serve(options: ServeOptions): Promise<RunningServer> {
  checkServeKeys(options);
  // Loaded on demand, so that a bundle that uses only `createHandler` leaves out Node's servers.
  const { port } = options;
  if (port === undefined) return (await import('./node/stdio.js')).serveStdio(options);
  return (await import('./node/http.js')).serveHttp({ ...options, port });
}
