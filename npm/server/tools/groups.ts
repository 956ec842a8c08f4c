// The API that each group's tools call, and the rules for what belongs to no group.
import { type Api, createApi } from '../../runtime/call/index.js';
import type { AuditRecord } from '../../runtime/index.js';
import { createTraffic, type Traffic } from '../../runtime/transport/index.js';
import { checkConfirmNames, confirmRules, loadGraphQL } from '../../toolset/index.js';
import { createUpstream, type Upstream } from '../auth/index.js';
import type { GroupSettings, HandlerSettings } from '../options.js';

export interface Group extends Pick<GroupSettings, 'tools' | 'register'> {
  api: Api;
  upstream: Upstream | undefined;
}

export function createGroups(server: HandlerSettings, admit: Api['admit'], known: Map<unknown, Traffic>): Group[] {
  const named = server.groups.flatMap(({ tools, prefix }) => tools.map(({ name }) => ({ name: prefix + name })));
  checkConfirmNames(server.confirm, named);
  const { httpClient } = server;
  const trafficOf = shareTraffic(server.groups, known);

  return server.groups.map((group) => {
    const { tools, register, prefix, upstreamAuth } = group;
    const audit = group.audit ?? server.audit ?? auditToStderr;
    const upstream = upstreamAuth && createUpstream({ ...upstreamAuth, httpClient }, server.auth);
    const isServiceAccount = upstreamAuth?.type === 'client-credentials';
    const graphql = group.graphql ?? loadGraphQL;
    const traffic = trafficOf(group);
    const api = createApi({ ...group, audit, authorization: upstream, isServiceAccount, traffic, graphql, httpClient });
    const inherited = server.auditArguments;
    const auditArguments: Api['auditArguments'] =
      group.auditArguments ?? (inherited && ((call) => inherited({ ...call, tool: prefix + call.tool })));
    const { stoppable, readFile } = server;
    const rules = confirmRules(group, server.confirm);
    return { tools, register, upstream, api: { ...api, stoppable, readFile, prefix, admit, auditArguments, ...rules } };
  });
}

/** Groups on one endpoint or schema call one API. A query string may be a key. */
export function apiOf({ endpoint, schema }: GroupSettings): unknown {
  return endpoint ? endpoint.origin + endpoint.pathname.replace(/\/$/, '') : schema;
}

/** The lowest of the limits of an API's groups holds. */
function shareTraffic(
  groups: readonly GroupSettings[],
  known: Map<unknown, Traffic>,
): (group: GroupSettings) => Traffic | undefined {
  const limitOf = (api: unknown): number =>
    Math.min(...groups.filter((group) => apiOf(group) === api).map((group) => group.maxConcurrency));
  return (group) => {
    const [api, limit] = [apiOf(group), limitOf(apiOf(group))];
    const key = typeof api === 'string' ? `${limit} ${api}` : api;
    if (!known.has(key)) known.set(key, createTraffic(limit));
    return known.get(key);
  };
}

/** For the tools that the server adds, and for a `register` beside `groups`. */
export function serverApi(
  { groups, stoppable, audit = auditToStderr, auditArguments }: HandlerSettings,
  admit: Api['admit'],
): Api {
  return {
    send({ toolName }) {
      throw new TypeError(
        `Beside \`groups\`, \`execute\` has no API for ${toolName}. Move \`register\` into its group.`,
      );
    },
    stoppable,
    prefix: '',
    allowsMutation: () => false,
    admit,
    mayConfirm: () => false,
    confirms: async () => false,
    ignoreArguments: groups.flatMap((group) => group.ignoreArguments),
    partialData: false,
    timeoutMs: Math.max(...groups.map((group) => group.timeoutMs)),
    maxResultBytes: Number.POSITIVE_INFINITY,
    maxFileBytes: 0,
    attachesFiles: false,
    audit,
    auditArguments,
  };
}

function auditToStderr(record: AuditRecord): void {
  console.error(JSON.stringify(record));
}
