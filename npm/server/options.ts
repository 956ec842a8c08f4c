// The server's options: which may stand where, their checks and their defaults.
import * as z from 'zod/v4';
import { forApiOf, type ReadFile, runtimeOptions, type Stoppable } from '../runtime/call/index.js';
import {
  byShape,
  callback,
  checked,
  isObject,
  isTextList,
  milliseconds,
  nonEmptyText,
  optionsObject,
  parseOptions,
  settled,
  wholeNumber,
  withoutEffect,
} from '../support/index.js';
import { confirmPolicy, toolsOption } from '../toolset/index.js';
import { authOptions, localCallerOptions, upstreamAuthOptions } from './auth/index.js';
import type { Content } from './content/index.js';
import { isRedisUrl, RedisStore } from './redis-store.js';
import type { Register } from './registry/index.js';
import type { Store } from './store.js';

export const MIN_SECRET_BYTES = 32;
export const DEFAULT_NAME = 'graphql-codegen-mcp';
export const DEFAULT_READY_PATH = '/ready';

function rateLimitOptions() {
  const limit = optionsObject({
    /** The most calls in one window. 30,000 by default. */
    calls: wholeNumber(1).default(30_000),
    /** The length of a window. 60,000 by default. */
    windowMs: milliseconds().default(60_000),
  });
  // A union would hide which key is wrong.
  const offAsAbsent = (given: z.input<typeof limit> | false) => (given === false ? undefined : given);
  return z.transform(offAsAbsent).pipe(limit.optional()).prefault({});
}

function iconOptions() {
  const isSource = (value: unknown): boolean =>
    typeof value === 'string' && URL.canParse(value) && /^(https?:|data:image\/)/i.test(value);
  return optionsObject({
    /** An HTTP(S) URL, or a `data:` URI of an image. */
    src: checked<string>('an HTTP(S) URL, or a data: URI of an image', isSource),
    mimeType: nonEmptyText().optional(),
    /** Such as `48x48`, or `any`. */
    sizes: z.array(nonEmptyText()).optional(),
    /** The background that it is drawn for. */
    theme: z.literal(['light', 'dark']).optional(),
  });
}

function groupOptions() {
  const { httpClient: _, ...ofOneApi } = runtimeOptions().shape;
  return {
    ...ofOneApi,
    /** Generated, root-field, explorer and `defineTool` tools, in the order to list them. */
    tools: toolsOption(),
    /** Put before each tool's name. The group's `mutations` and `confirm` go by the names without it. */
    prefix: z.string().default(''),
    /** Which tools the person must approve, call by call. */
    confirm: confirmPolicy().default(false),
    /** How the server signs in to the API. Its token replaces any `authorization` in `headers`. */
    upstreamAuth: upstreamAuthOptions().optional(),
    /** Adds resources and prompts, whose `execute` calls this API. */
    register: callback<Register>().optional(),
  };
}

function besideGroupsOptions() {
  return {
    /** Gets one record for each tool call, unless the tool's group has its own. A line on stderr by default. */
    audit: runtimeOptions().shape.audit,
    /** For the groups that have none of their own. It goes by the names with their prefixes. */
    auditArguments: runtimeOptions().shape.auditArguments,
    /** Adds to each group's own. It goes by the names with their prefixes. */
    confirm: confirmPolicy().default(false),
    /** Adds resources and prompts that call no API. One that needs `execute` belongs in its group's `register`. */
    register: callback<Register>().optional(),
  };
}

function mcpOptions() {
  return {
    /** What the server calls itself to clients. */
    name: nonEmptyText().default(DEFAULT_NAME),
    /** The version that it tells them. */
    version: nonEmptyText().default('1.0.0'),
    /** The name that a client shows to people. */
    title: nonEmptyText().optional(),
    /** What the server is for, as a client shows it to people. */
    description: nonEmptyText().optional(),
    /** Pictures that a client may show beside the title. */
    icons: z.array(iconOptions()).optional(),
    /** Replaces the default advice to the model. */
    instructions: z.string().optional(),
    /** A folder of Markdown files, each of which is a prompt. */
    prompts: nonEmptyText().optional(),
    /** A folder whose files are served as resources. */
    resources: nonEmptyText().optional(),
    /** A folder with a folder for each skill, which has a `SKILL.md`. */
    skills: nonEmptyText().optional(),
    /** `'search'` lists only tools that search, describe and call the others. `'list'` by default. */
    discovery: z.literal(['list', 'search']).default('list'),
    /** Gives a vector for each text, so that `search_tools` also ranks by meaning. */
    embed: callback<(texts: string[]) => Promise<number[][]>>().optional(),
    /** Adds `run_script`, which runs a model's program over the read tools, in a sandbox. */
    scripts: z.boolean().default(false),
    /** How the APIs and the identity provider are called: `'pool'` under `serve`, and otherwise the global `'fetch'`. */
    httpClient: runtimeOptions().shape.httpClient,
    /** The most tools in one page of the list. By default there is one page. */
    pageSize: wholeNumber(1).optional(),
    /** Also lists the tools whose scopes the token lacks, so that a client can call one and step up. */
    listOutOfScope: z.boolean().default(false),
    /** The most calls of one caller in a window: 30,000 a minute by default, and `false` for no limit. */
    rateLimit: rateLimitOptions(),
    /** Counters that processes share, for `rateLimit` and confirmations: a Redis or Valkey URL, or your own. */
    store: settled(readStore).optional(),
    /** With `store`, lets any process take a confirmation: 32 bytes or more, the same in all of them. */
    confirmSecret: settled(readSecret).optional(),
    /** Runs a write that needs confirmation for a client that has no way to be asked, trusting that it has asked. */
    trustClientPrompt: z.boolean().default(false),
  };
}

function httpOptions() {
  const isRoute = (value: unknown): boolean => typeof value === 'string' && /^\/[^?#\s]*$/.test(value);
  const routeOrNone = checked<string | false>(
    'a path that starts with /, or false',
    (value) => value === false || isRoute(value),
  );
  return {
    /** Requires a bearer token: an issuer's, one of `apiKeys`, or one that a function accepts. */
    auth: authOptions().optional(),
    /** Something else guards it, so with no `auth` it may listen beyond loopback, or stand behind a proxy. */
    allowUnauthenticated: z.boolean().default(false),
    /** The MCP route. `/mcp` by default. */
    path: checked<string>('a path that starts with /', isRoute).default('/mcp'),
    /** `/health` by default. */
    healthPath: routeOrNone.default('/health'),
    /** Says whether the APIs answer. `/ready` by default. */
    readyPath: routeOrNone.default(DEFAULT_READY_PATH),
    /** Each serves some of the tools at `path`/NAME. It lists their names with their prefixes, and `*` is any text. */
    toolSets: settled(readToolSets).optional(),
    /** Host names to answer to, besides loopback's and those of `auth.audience` and `auth.resource`. */
    allowedHosts: settled(readHostnames).default([]),
    /** Web origins that may call from a browser, such as `https://app.example.com`. */
    allowedOrigins: settled(readOrigins).default([]),
    /** 4 MiB by default. */
    maxRequestBytes: wholeNumber(1).default(4 * 1024 * 1024),
  };
}

function localOptions() {
  return {
    /** The scopes and claims of whoever calls on stdio, or on loopback with no `auth`. By default there are none. */
    localCaller: localCallerOptions().optional(),
  };
}

function stdioOptions() {
  const isFolders = (value: unknown): boolean => isTextList(value) && !value.includes('');
  return {
    /** The folders from which a caller on stdio may upload a file by its path. By default there are none. */
    uploadFolders: checked<readonly string[]>('a list of folders', isFolders).optional(),
  };
}

function listenOptions() {
  return {
    /** 0 picks a free one. Without it, the server speaks on stdio. */
    port: wholeNumber(0, 65_535).optional(),
    /** `127.0.0.1` by default. */
    host: nonEmptyText().default('127.0.0.1'),
    /** How long a stopping server fails its health check before it closes its port. 0 by default. */
    drainDelayMs: milliseconds(0).default(0),
    /** How long it then waits for running calls. 25 s by default. */
    drainTimeoutMs: milliseconds(0).default(25_000),
  };
}

type Given<Options extends () => z.ZodRawShape> = z.input<z.ZodObject<ReturnType<Options>>>;
type Settled<Options extends () => z.ZodRawShape> = z.output<z.ZodObject<ReturnType<Options>>>;

/** One API: its tools, and how to call it. */
export interface ToolGroup extends Given<typeof groupOptions> {}

type BesideGroups = Given<typeof besideGroupsOptions>;

/** Several APIs. They share no runtime option but `audit`, so one's credentials never reach another. */
export interface ToolGroups extends BesideGroups, Partial<Record<Exclude<keyof ToolGroup, keyof BesideGroups>, never>> {
  groups: readonly ToolGroup[];
}

export interface McpOptions extends Given<typeof mcpOptions> {}
export interface HttpOptions extends Given<typeof httpOptions> {}
export interface ListenOptions extends Given<typeof listenOptions> {}

export type HandlerOptions = (ToolGroup | ToolGroups) & McpOptions & HttpOptions;
export type ServeOptions = HandlerOptions & ListenOptions & Given<typeof localOptions> & Given<typeof stdioOptions>;

export type GroupSettings = Settled<typeof groupOptions>;

/** A server of one API has one group. */
type GroupsSettings = Settled<typeof besideGroupsOptions> & { groups: GroupSettings[] };

export type HandlerSettings = GroupsSettings &
  Settled<typeof mcpOptions> &
  Settled<typeof localOptions> &
  Settled<typeof httpOptions> & {
    stoppable?: Stoppable;
    readFile?: ReadFile | undefined;
    content?: Content | undefined;
  };
export type ServeSettings = HandlerSettings & Settled<typeof listenOptions> & Settled<typeof stdioOptions>;

export function serveOptionNames(): string[] {
  return Object.keys({
    ...groupOptions(),
    ...mcpOptions(),
    ...httpOptions(),
    ...listenOptions(),
    ...localOptions(),
    ...stdioOptions(),
    groups: true,
  });
}

/** The options that a running server can take anew. It reads each other one once, so that one needs a restart. */
export function reloadableOptions(): string[] {
  return [
    ...Object.keys(groupOptions()),
    'groups',
    'instructions',
    'discovery',
    'scripts',
    'pageSize',
    'listOutOfScope',
    'toolSets',
  ];
}

export function registersOf({ register, groups }: HandlerSettings): Register[] {
  return [register, ...groups.map((group) => group.register)].filter((given) => given !== undefined);
}

export function parseHandlerOptions(given: HandlerOptions): HandlerSettings {
  const advice = 'is an option of `serve` alone: the app that mounts a handler does the listening';
  const local = withoutEffect(localOptions(), 'is an option of `serve` alone: a handler cannot tell who is local');
  const shape = {
    ...mcpOptions(),
    ...httpOptions(),
    ...withoutEffect(listenOptions(), advice),
    ...local,
    ...offStdio(),
  };
  return parseWithGroups('createHandler', given, shape);
}

export function parseServeOptions(given: ServeOptions): ServeSettings {
  const { drainTimeoutMs, ...listening } = listenOptions();
  const mcp = mcpOptions();
  const overHttp = { ...httpOptions(), ...listening };
  const httpClient = mcp.httpClient.unwrap().default('pool');
  const stdio = isObject(given) && given.port !== undefined ? offStdio() : stdioOptions();
  const shape = { ...mcp, ...overHttp, ...stdio, ...localOptionsBeside(given), drainTimeoutMs, httpClient };
  // `port: undefined` is a program that serves either way, by its environment.
  if (!isObject(given) || 'port' in given) return parseWithGroups('serve', given, shape);
  const advice = 'needs `port`: without one the server speaks on stdio';
  return parseWithGroups('serve', given, { ...shape, ...withoutEffect(overHttp, advice) });
}

function offStdio(): ReturnType<typeof stdioOptions> {
  const advice = "is for stdio alone: a caller over HTTP must not read the server's disk";
  return { ...stdioOptions(), ...withoutEffect(stdioOptions(), advice) };
}

/** Each of these lets in callers from elsewhere, who would all get the local caller's rights. */
function localOptionsBeside(given: unknown): ReturnType<typeof localOptions> {
  const options = isObject(given) ? given : {};
  const opening = ['auth', 'allowUnauthenticated', 'allowedHosts', 'allowedOrigins'].find((key) =>
    [options[key]].flat().some(Boolean),
  );
  const advice = `is for a server that only this machine can call, so it cannot stand beside \`${opening}\``;
  return { ...localOptions(), ...(opening && withoutEffect(localOptions(), advice)) };
}

function parseWithGroups<Shape extends z.ZodRawShape>(
  owner: string,
  given: unknown,
  server: Shape,
): GroupsSettings & z.output<z.ZodObject<Shape>> {
  type Settings = GroupsSettings & z.output<z.ZodObject<Shape>>;
  const group = groupOptions();
  const { tools, groups } = isObject(given) ? given : {};
  if (tools && groups) throw new TypeError(`${owner}: give either \`tools\` or \`groups\`.`);

  if (groups === undefined) {
    const schema = optionsObject({ ...server, ...forApiOf(given, group) }, { groups: z.undefined().optional() });
    const settings = parseOptions(owner, schema, given) as GroupSettings;
    return { ...settings, groups: [settings], confirm: false, register: undefined } as unknown as Settings;
  }
  const misplaced = withoutEffect(server, 'has no effect in a group. Put it beside `groups`');
  const inGroup = byShape((one) => optionsObject(forApiOf(one, group), misplaced));
  const schema = optionsObject(
    { ...server, ...besideGroupsOptions(), groups: z.array(inGroup) },
    withoutEffect(group, 'has no effect beside `groups`. Put it in each group that needs it'),
  );
  return parseOptions(owner, schema, given) as Settings;
}

function readStore(given: string | Store, refuse: (fault: string) => Error): Store {
  if (typeof given === 'string') {
    if (isRedisUrl(given)) return new RedisStore(given);
    throw refuse('must be a URL such as redis://:PASSWORD@HOST:6379/0 or rediss://HOST, with its password URL-encoded');
  }
  if (typeof given?.increment === 'function') return given;
  throw refuse('must be an object with the function `increment`, or a redis:// or rediss:// URL');
}

function readSecret(given: string | Uint8Array, refuse: (fault: string) => Error): Uint8Array {
  const key = typeof given === 'string' ? new TextEncoder().encode(given) : given;
  if (ArrayBuffer.isView(key) && key.length >= MIN_SECRET_BYTES) return key;
  throw refuse(`must have at least ${MIN_SECRET_BYTES} bytes`);
}

type ToolSets = Readonly<Record<string, readonly string[]>>;

function readToolSets(given: ToolSets, refuse: (fault: string) => Error): ToolSets {
  const example = "such as { support: ['Order*', 'Refund'] }";
  if (!isObject(given)) throw refuse(`must give each set's name a list of tools, ${example}`);
  for (const [name, patterns] of Object.entries(given)) {
    const set = `has the set ${JSON.stringify(name)}`;
    if (!/^[\w-]{1,64}$/.test(name))
      throw refuse(`${set}. A name ends a path, so give it 1 to 64 of A-Z, a-z, 0-9, _ and -`);
    if (!isTextList(patterns) || patterns.length === 0) throw refuse(`${set} with no list of tools, ${example}`);
  }
  return given;
}

function readHostnames(given: readonly string[] | 'any', refuse: (fault: string) => Error): string[] | 'any' {
  if (given === 'any') return given;
  if (!isTextList(given)) throw refuse("must be a list of host names, or 'any'");
  return given.map((name, index) => {
    const hostname = URL.canParse(`http://${name}`) ? new URL(`http://${name}`).hostname : undefined;
    if (hostname === name.toLowerCase() && !name.includes('*')) return hostname;
    throw refuse(
      `has no host name as its entry ${index + 1}. Give a name with no scheme or port, such as mcp.example.com`,
    );
  });
}

function readOrigins(given: readonly string[], refuse: (fault: string) => Error): string[] {
  if (!isTextList(given)) throw refuse('must be a list of origins');
  return given.map((origin, index) => {
    const url = URL.canParse(origin) ? new URL(origin) : undefined;
    if (url?.host && !origin.includes('*')) return `${url.protocol}//${url.host}`;
    throw refuse(`has no origin as its entry ${index + 1}. Give a whole origin, such as https://app.example.com`);
  });
}
