import { parseServeOptions, type ServeOptions } from '../options.js';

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
  const settings = parseServeOptions(options);
  // Loaded on demand, so that a bundle that uses only `createHandler` leaves out Node's servers.
  if (settings.port === undefined) return (await import('./stdio.js')).serveStdio(settings);
  return (await import('./http.js')).serveHttp(settings);
}
