// Answers a plain `tools/call` or `tools/list` without the server and the streams that the SDK makes for each request,
// which cost several times as much as the call. Whatever is unusual or wrong is left to the SDK.
import {
  classifyInboundRequest,
  type JSONRPCRequest,
  ProtocolError,
  SERVER_INFO_META_KEY,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/server';
import type { Caller, ToolResult, Variables } from '../../runtime/index.js';
import { isObject, Stop } from '../../support/index.js';
import type { HandlerSettings } from '../options.js';
import { createListEncoder, type Toolbox } from '../tools/index.js';
import { type Cancellations, type Incoming, noAnswer } from './cancellation.js';
import type { Inbound } from './inbound.js';
import type { Reply } from './responses.js';

const MODERN_REVISION = '2026-07-28';

const PLAIN_PARAMS = new Map([
  ['tools/call', ['name', 'arguments', '_meta']],
  ['tools/list', ['_meta']],
]);

/** Gives nothing for a request that is the SDK's to answer. */
export type AnswerDirectly = (inbound: Inbound, incoming: Incoming) => Reply | Promise<Reply> | undefined;

export function createDirectDoor(
  toolbox: Toolbox,
  cancellations: Cancellations,
  { name, version }: HandlerSettings,
): AnswerDirectly {
  const modern = { resultType: 'complete', _meta: { [SERVER_INFO_META_KEY]: { name, version } } };
  const modernKeys = `,${JSON.stringify(modern).slice(1, -1)}`;
  const encodeList = createListEncoder();

  async function list({ id }: JSONRPCRequest, caller: Caller, isModern: boolean): Promise<Reply> {
    const result = await toolbox.list(caller, undefined);
    return encodeList(id, isModern ? { ...result, ...modern, ttlMs: 0, cacheScope: 'private' } : result);
  }

  async function call(inbound: Inbound, incoming: Incoming, isModern: boolean): Promise<Reply> {
    const { id, params = {} } = incoming.message as JSONRPCRequest;
    const signal = new Stop();
    const abort = (): void => signal.abort();
    if (incoming.isCancelled) abort();
    inbound.onLeave(abort);
    const forget = isModern ? undefined : cancellations.track(incoming, abort);
    try {
      const result = await toolbox.call({
        name: params.name as string,
        args: (params.arguments ?? {}) as Variables,
        context: { caller: incoming.caller, signal, meta: params._meta, requestId: id },
      });
      if (signal.aborted) return noAnswer();
      return `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":{${membersOf(result as ToolResult)}${isModern ? modernKeys : ''}}}`;
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      return JSON.stringify({ jsonrpc: '2.0', id, error: { code: error.code, message: error.message } });
    } finally {
      forget?.();
    }
  }

  return (inbound, incoming) => {
    const era = eraIfPlain(incoming.message, inbound.request.headers);
    if (!era) return undefined;
    const message = incoming.message as JSONRPCRequest;
    if (message.method === 'tools/list') return list(message, incoming.caller, era === 'modern');

    const { name: toolName, arguments: args = {} } = message.params ?? {};
    const isPlain = typeof toolName === 'string' && isObject(args) && !toolbox.mayAsk(toolName, args, incoming.caller);
    return isPlain ? call(inbound, incoming, era === 'modern') : undefined;
  };
}

function eraIfPlain(body: unknown, headers: Headers): 'legacy' | 'modern' | undefined {
  if (!isObject(body) || body.id === undefined) return undefined;
  const { method, params = {} } = body;
  const keys = PLAIN_PARAMS.get(method as string);
  if (!keys || !isObject(params) || Object.keys(params).some((key) => !keys.includes(key))) return undefined;

  const revision = headers.get('mcp-protocol-version') ?? undefined;
  const { kind } = classifyInboundRequest({ httpMethod: 'POST', protocolVersionHeader: revision, body });
  if (kind === 'modern') {
    const isMirrored = headers.get('mcp-method') === method && (headers.get('mcp-name') ?? undefined) === params.name;
    return revision === MODERN_REVISION && isMirrored ? kind : undefined;
  }
  const accept = headers.get('accept') ?? '';
  const acceptsBoth = accept.includes('application/json') && accept.includes('text/event-stream');
  const isKnown = revision === undefined || SUPPORTED_PROTOCOL_VERSIONS.includes(revision);
  return kind === 'legacy' && isKnown && acceptsBoth ? kind : undefined;
}

/** Where a result has data, its text is that data as JSON. */
function membersOf({ content, structuredContent, isError }: ToolResult): string {
  const data = structuredContent ? `,"structuredContent":${content[0]?.text}` : '';
  return `"content":${JSON.stringify(content)}${data}${isError ? ',"isError":true' : ''}`;
}
