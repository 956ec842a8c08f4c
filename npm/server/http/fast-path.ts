// Answers a plain `tools/call` or `tools/list` without the SDK, whose server and streams for each request cost several
// times as much as the call. Whatever is unusual or wrong is left to it.
import type { ReportProgress } from '../../runtime/operation/index.js';
import { type CallResult, toToolResult } from '../../runtime/result/index.js';
import { isObject, once, valueAt } from '../../support/index.js';
import { callTool, createListEncoder, isPlain, type ServedTools } from '../tools/index.js';
import { hasViews } from '../views/index.js';
import { isRequestId, type ResolvedPost } from './inbound.js';
import { isPlainLegacy } from './legacy/index.js';
import { noAnswer, type Reply } from './responses.js';

const REVISION = '2026-07-28';

/** Starts the keys of `_meta` that are MCP's own. */
const RESERVED = 'io.modelcontextprotocol/';
const SERVER_KEY = `${RESERVED}serverInfo`;
const VERSION_KEY = `${RESERVED}protocolVersion`;
const CAPABILITIES_KEY = `${RESERVED}clientCapabilities`;
const CLIENT_KEY = `${RESERVED}clientInfo`;
const ENVELOPE_KEYS = [VERSION_KEY, CAPABILITIES_KEY, CLIENT_KEY];

const MESSAGE_KEYS = ['jsonrpc', 'id', 'method', 'params'];
const CALL_KEYS = ['name', 'arguments', '_meta'];
const LIST_KEYS = ['_meta'];

const loadLateStream = once(() => import('./late-stream.js'));

type Era = 'legacy' | 'modern';

/** The function gives nothing for a request that is the SDK's to answer. */
export function createFastPath(
  tools: ServedTools,
): (post: ResolvedPost, mayStream: boolean) => Promise<Reply> | undefined {
  const serverInfo = { [SERVER_KEY]: tools.serverInfo };
  const encodeList = createListEncoder();

  function completed<Result extends { _meta?: object | undefined }>(result: Result): Result {
    return { ...result, resultType: 'complete', _meta: result._meta ? { ...result._meta, ...serverInfo } : serverInfo };
  }

  function encodeCall(id: string | number, era: Era, ended: CallResult): string {
    const { structuredContent, ...rest } = toToolResult(ended);
    const reply = JSON.stringify({ jsonrpc: '2.0', id, result: era === 'modern' ? completed(rest) : rest });
    if (!structuredContent) return reply;
    // Measuring the result has written its data already.
    const json = (ended.kind === 'done' && ended.json) || JSON.stringify(structuredContent);
    return `${reply.slice(0, -'}}'.length)},"structuredContent":${json}}}`;
  }

  return (post, mayStream) => {
    const { message, call, caller } = post;
    const { signal } = post.request;
    if (!message) return undefined;
    const { id, method, params } = message;

    if (call && isPlain(call)) {
      const era = eraIfPlain(post, CALL_KEYS);
      if (!era) return undefined;
      const meta = params?._meta;
      const context = { caller, signal, meta, requestId: id, hasViews: hasViews({ caller, meta }) };
      const answer = (progress?: ReportProgress): Promise<string> =>
        callTool(call, progress ? { ...context, progress } : context).then((ended) => encodeCall(id, era, ended));
      const token = meta?.progressToken;
      if (!mayStream || token === undefined) {
        return answer().then((json): Reply => (signal.aborted ? noAnswer() : [json]));
      }
      return loadLateStream().then(({ streamIfSlow }) => streamIfSlow(token, signal, answer));
    }
    const era = method === 'tools/list' && eraIfPlain(post, LIST_KEYS);
    if (!era) return undefined;
    return tools
      .list(caller, undefined, valueAt(params, ['_meta', CAPABILITIES_KEY]))
      .then((page = { tools: [] }) =>
        encodeList(id, era === 'modern' ? completed({ ...page, ...tools.cacheHintFor(caller) }) : page),
      );
  };
}

/** The answer to a request whose result is known before any path takes it. */
export function replyWith({ message, tools }: ResolvedPost, result: { _meta: object }): Reply {
  const _meta = { ...result._meta, [SERVER_KEY]: tools.serverInfo };
  const isModern = isObject(message?.params?._meta) && VERSION_KEY in message.params._meta;
  const whole = isModern ? { ...result, resultType: 'complete', _meta } : result;
  return [JSON.stringify({ jsonrpc: '2.0', id: message?.id, result: whole })];
}

function eraIfPlain({ message, request: { headers } }: ResolvedPost, keys: string[]): Era | undefined {
  const { method, params = {} } = message ?? {};
  const meta: unknown = params._meta === undefined ? {} : params._meta;
  if (!message || !hasOnly(message, MESSAGE_KEYS) || !hasOnly(params, keys) || !isObject(meta)) return undefined;
  if (meta.progressToken !== undefined && !isRequestId(meta.progressToken)) return undefined;

  const isLegacy = !(VERSION_KEY in meta);
  for (const key in meta) if (key.startsWith(RESERVED) && (isLegacy || !ENVELOPE_KEYS.includes(key))) return undefined;
  if (isLegacy) return isPlainLegacy(headers) ? 'legacy' : undefined;

  const { [CAPABILITIES_KEY]: capabilities, [CLIENT_KEY]: client } = meta;
  const isPlainModern =
    isObject(capabilities) &&
    Object.values(capabilities).every(isObject) &&
    (client === undefined ||
      (isObject(client) && typeof client.name === 'string' && typeof client.version === 'string')) &&
    meta[VERSION_KEY] === REVISION &&
    headers.get('mcp-protocol-version') === REVISION &&
    headers.get('mcp-method') === method &&
    (headers.get('mcp-name') ?? undefined) === params.name;
  return isPlainModern ? 'modern' : undefined;
}

function hasOnly(object: object, keys: string[]): boolean {
  for (const key in object) if (!keys.includes(key)) return false;
  return true;
}
