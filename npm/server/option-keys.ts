// Which of the server's options may stand where.

import { RUNTIME_KEYS } from '../runtime/call/index.js';
import { checkKeys, type Misplaced, type OptionKeys } from '../runtime/support/index.js';
import type {
  HandlerOptions,
  HttpOptions,
  ListenOptions,
  McpOptions,
  ServeOptions,
  ToolGroup,
  ToolGroups,
} from './options.js';

const GROUP_KEYS: OptionKeys<ToolGroup> = {
  ...RUNTIME_KEYS,
  tools: true,
  prefix: true,
  confirm: true,
  upstreamAuth: true,
  register: true,
};

const BESIDE_GROUPS_KEYS: OptionKeys<Pick<ToolGroups, 'groups' | 'audit' | 'confirm' | 'register'>> = {
  groups: true,
  audit: true,
  confirm: true,
  register: true,
};

const MCP_KEYS: OptionKeys<McpOptions> = {
  name: true,
  version: true,
  instructions: true,
  discovery: true,
  pageSize: true,
  listOutOfScope: true,
  confirmSecret: true,
};

const HTTP_KEYS: OptionKeys<HttpOptions> = {
  auth: true,
  path: true,
  healthPath: true,
  allowedHosts: true,
  allowedOrigins: true,
  maxRequestBytes: true,
};

const LISTEN_KEYS: OptionKeys<ListenOptions> = {
  port: true,
  host: true,
  allowUnauthenticated: true,
  drainDelayMs: true,
  drainTimeoutMs: true,
};

const SERVER_KEYS = { ...MCP_KEYS, ...HTTP_KEYS, ...LISTEN_KEYS };

export function checkServeKeys(options: ServeOptions): void {
  checkServerKeys('serve', options, SERVER_KEYS);
  // `port: undefined` is a program that serves either way, by its environment.
  if ('port' in options) return;
  const stdioKeys = { ...GROUP_KEYS, ...BESIDE_GROUPS_KEYS, ...MCP_KEYS, drainTimeoutMs: true };
  const advice = 'needs `port`: without one the server speaks on stdio.';
  checkKeys('serve', options, stdioKeys, [{ keys: SERVER_KEYS, advice }]);
}

export function checkHandlerKeys(options: HandlerOptions): void {
  const advice = 'is an option of `serve` alone: the app that mounts a handler does the listening.';
  checkServerKeys('createHandler', options, { ...MCP_KEYS, ...HTTP_KEYS }, [{ keys: LISTEN_KEYS, advice }]);
}

function checkServerKeys(owner: string, options: HandlerOptions, own: object, misplaced: Misplaced[] = []): void {
  if (!('groups' in options)) {
    checkKeys(owner, options, { ...own, ...GROUP_KEYS, ...BESIDE_GROUPS_KEYS }, misplaced);
    if ('tools' in options) return;
  }
  if (!('groups' in options) || 'tools' in options) throw new TypeError('Give either `tools` or `groups`.');

  const inEachGroup = {
    keys: GROUP_KEYS,
    advice: 'has no effect beside `groups`. Put it in each group that needs it.',
  };
  checkKeys(owner, options, { ...own, ...BESIDE_GROUPS_KEYS }, [inEachGroup, ...misplaced]);
  const besideGroups = { keys: SERVER_KEYS, advice: 'has no effect in a group. Put it beside `groups`.' };
  for (const [index, group] of options.groups.entries()) {
    checkKeys(`${owner}: groups[${index}]`, group, GROUP_KEYS, [besideGroups]);
  }
}
