import type { ExplorerTool } from '../runtime/call/index.js';
import type { Caller, RuntimeOptions, ToolDefinition } from '../runtime/index.js';
import type { AuthOptions, UpstreamAuthOptions } from './auth/index.js';
import type { Registry } from './registry/types.js';
import type { CustomTool } from './tools/define-tool.js';

/** Every allowed mutation, none, or the tools with these names. */
export type ConfirmPolicy = boolean | readonly string[];

/** One API: its tools, and how to call it. */
export interface ToolGroup extends RuntimeOptions {
  tools: readonly (ToolDefinition | CustomTool | ExplorerTool)[];
  /** Put before each tool's name. The group's `mutations` and `confirm` go by the names without it. */
  prefix?: string | undefined;
  /** Which tools the person must approve, call by call. */
  confirm?: ConfirmPolicy | undefined;
  /** How the server signs in to the API. Its headers replace those of the same name in `headers`. */
  upstreamAuth?: UpstreamAuthOptions | undefined;
  /** Adds resources and prompts, whose `execute` calls this API. */
  register?: Register | undefined;
}

/** It runs once at start-up, then for each HTTP request or stdio connection. */
export type Register = (server: Registry, caller: Caller) => void;

type GroupOnlyOptions = { [Key in Exclude<keyof ToolGroup, 'audit' | 'confirm' | 'register'>]?: never };

/** Several APIs. They share no runtime option but `audit`, so one's credentials never reach another. */
export interface ToolGroups extends Pick<RuntimeOptions, 'audit'>, GroupOnlyOptions {
  groups: readonly ToolGroup[];
  /** Adds to each group's own. It goes by the names with their prefixes. */
  confirm?: ConfirmPolicy | undefined;
  /** Adds resources and prompts that call no API. One that needs `execute` belongs in its group's `register`. */
  register?: Register | undefined;
}

export interface McpOptions {
  /** What the server calls itself to clients. */
  name?: string | undefined;
  version?: string | undefined;
  /** Replaces the default advice to the model. */
  instructions?: string | undefined;
  /** `'search'` lists only tools that search, describe and call the others. `'list'` by default. */
  discovery?: 'list' | 'search' | undefined;
  /** The most tools in one page of the list. By default there is one page. */
  pageSize?: number | undefined;
  /** Also lists the tools whose scopes the token lacks, so that a client can call one and step up. */
  listOutOfScope?: boolean | undefined;
  /** Signs confirmations: 32 bytes or more, the same in every process of a deployment. Random by default. */
  confirmSecret?: string | Uint8Array | undefined;
}

export interface HttpOptions {
  /** Requires a bearer token from this issuer. */
  auth?: AuthOptions | undefined;
  /** The MCP route. `/mcp` by default. */
  path?: string | undefined;
  /** `/health` by default. */
  healthPath?: string | false | undefined;
  /** Host names to answer to, besides loopback's and that of `auth.audience`. */
  allowedHosts?: readonly string[] | 'any' | undefined;
  /** Web origins that may call from a browser, such as `https://app.example.com`. */
  allowedOrigins?: readonly string[] | undefined;
  /** 4 MiB by default. */
  maxRequestBytes?: number | undefined;
}

export interface ListenOptions {
  /** 0 picks a free one. Without it, the server speaks on stdio. */
  port?: number | undefined;
  /** `127.0.0.1` by default. */
  host?: string | undefined;
  /** Lets the server listen beyond loopback with no `auth`. */
  allowUnauthenticated?: boolean | undefined;
  /** How long a stopping server fails its health check before it closes its port. 0 by default. */
  drainDelayMs?: number | undefined;
  /** How long it then waits for running calls. 25 s by default. */
  drainTimeoutMs?: number | undefined;
}

export type HandlerOptions = (ToolGroup | ToolGroups) & McpOptions & HttpOptions;

export type ServeOptions = HandlerOptions & ListenOptions;

export type HttpServeOptions = ServeOptions & { port: number };

export interface RunningServer<Url = string | undefined> {
  /** The MCP endpoint. There is none on stdio. */
  url: Url;
  /** Lets running calls finish, then stops. */
  close(): Promise<void>;
}
