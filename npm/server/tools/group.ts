// One API's options, settled.

import { RUNTIME_KEYS, settleResultLimit } from '../../runtime/call/index.js';
import { type AuditRecord, createRuntime, type Runtime, type RuntimeOptions } from '../../runtime/index.js';
import { isListOfNames, pickOptions } from '../../runtime/support/index.js';
import type { AuditOptions } from '../../runtime/telemetry/index.js';
import { checkHeadersOption } from '../../runtime/transport/index.js';
import { type AuthOptions, createUpstreamHeaders } from '../auth/index.js';
import type { ConfirmPolicy, HandlerOptions, ToolGroup } from '../options.js';

const DEFAULT_MAX_RESULT_BYTES = 100_000;

export interface Group extends AuditOptions {
  tools: ToolGroup['tools'];
  prefix: string;
  register: ToolGroup['register'];
  runtime: Runtime;
  /** Infinity when there is no limit. */
  maxResultBytes: number;
  /** Whether `confirm` covers the tool of this name, given without the prefix. */
  confirms(name: string, mutates: boolean): boolean;
}

export function createGroups(options: HandlerOptions): Group[] {
  const groups = 'groups' in options ? options.groups : [options];
  const serverConfirm = 'groups' in options ? options.confirm : undefined;
  checkConfirm(serverConfirm, () => groups.flatMap(({ tools, prefix = '' }) => tools.map(({ name }) => prefix + name)));

  return groups.map((group) => {
    const {
      tools,
      prefix = '',
      confirm,
      audit = serverAudit(options),
      maxResultBytes = DEFAULT_MAX_RESULT_BYTES,
    } = group;
    checkConfirm(confirm, () => tools.map(({ name }) => name));
    const headers = headersOf(group, options.auth);
    return {
      tools,
      register: group.register,
      prefix,
      audit,
      maxResultBytes: settleResultLimit(maxResultBytes),
      runtime: createRuntime({ ...pickOptions<RuntimeOptions>(group, RUNTIME_KEYS), audit, maxResultBytes, headers }),
      confirms: (name, mutates) => covers(confirm, name, mutates) || covers(serverConfirm, prefix + name, mutates),
    };
  });
}

export function serverAudit({ audit }: HandlerOptions): (record: AuditRecord) => void {
  return audit ?? auditToStderr;
}

function auditToStderr(record: AuditRecord): void {
  console.error(JSON.stringify(record));
}

function headersOf({ headers, upstreamAuth }: ToolGroup, auth: AuthOptions | undefined): RuntimeOptions['headers'] {
  if (!upstreamAuth) return headers;
  const own = checkHeadersOption(headers);
  const upstreamHeaders = createUpstreamHeaders(upstreamAuth, auth);
  return async (caller) => ({
    ...(typeof own === 'function' ? await own(caller) : own),
    ...(await upstreamHeaders(caller)),
  });
}

function covers(confirm: ConfirmPolicy = false, name: string, mutates: boolean): boolean {
  return typeof confirm === 'boolean' ? confirm && mutates : confirm.includes(name);
}

/** A misspelt name would let its tool run unconfirmed. */
function checkConfirm(confirm: ConfirmPolicy = false, toolNames: () => string[]): void {
  if (typeof confirm === 'boolean') return;
  if (!isListOfNames(confirm)) throw new TypeError('`confirm` must be true, false or a list of tool names.');
  const known = new Set(toolNames());
  const unknown = confirm.filter((name) => !known.has(name));
  if (unknown.length > 0) throw new TypeError(`\`confirm\` names ${unknown.join(', ')}, but there is no such tool.`);
}
