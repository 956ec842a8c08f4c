// The HTTP routes, on standard requests and responses. Nothing here needs Node's servers.
import { messageOf } from '../../runtime/errors/index.js';
import type { Caller } from '../../runtime/index.js';
import { LightSignal, log, once } from '../../support/index.js';
import { createGuard } from '../auth/index.js';
import { type HandlerOptions, type HandlerSettings, parseHandlerOptions, registersOf } from '../options.js';
import { checkRegisters } from '../registry/index.js';
import { openTools, type ToolSource } from '../tools/index.js';
import { asEventStream, asJson, readAccept } from './accept.js';
import { createBodyReader } from './body.js';
import { createFastPath } from './fast-path.js';
import { refuseForwarded } from './forwarded.js';
import { createHostCheck } from './hosts.js';
import { fromRequest, type Inbound, type ResolvedPost, resolvePost } from './inbound.js';
import { Cancellations, createChangeStreams, Questions, sessionTakesForms } from './legacy/index.js';
import { checkingOrigin } from './origins.js';
import { errorResponse, type Releases, type Reply, releaseAfter, toResponse, withRequestId } from './responses.js';
import { stepUp } from './step-up.js';

export { isLoopback } from './forwarded.js';
export { type Inbound, toRequest } from './inbound.js';
export type { Reply } from './responses.js';

export interface Endpoint {
  answer(request: Inbound): Promise<Reply>;
  /** The first request that needs the SDK does this otherwise. It rejects for a fault in `register`. */
  loadSdk(): Promise<unknown>;
  /** To abort it fails the health route, and ends what a stopping server would otherwise wait for. */
  stopping: LightSignal;
}

/** A handler to mount in an existing app. It answers the MCP, health and OAuth metadata routes, and 404 elsewhere. */
export function createHandler(options: HandlerOptions): (request: Request) => Promise<Response> {
  const settings = parseHandlerOptions(options);
  const { answer } = createEndpoint(openTools(settings), settings);
  checkRegisters(registersOf(settings));
  return (request) => answer(fromRequest(request)).then(toResponse);
}

export function createEndpoint(tools: ToolSource, settings: HandlerSettings): Endpoint {
  const { path, healthPath, allowedOrigins, httpClient } = settings;
  const [mcpRoute, healthRoute] = [path, healthPath].map((given) => given && withoutLastSlash(given));
  const scopesSupported = tools.current.allowed.flatMap(({ tool }) => tool.access.scopes);
  const guard = settings.auth && createGuard(settings.auth, { scopesSupported, path, httpClient });
  const refuseHost = createHostCheck(settings);
  const readJson = createBodyReader(settings.maxRequestBytes);
  const answerFast = createFastPath(tools, settings);
  const stopping = new LightSignal();
  const cancellations = new Cancellations();
  const questions = new Questions(stopping);
  const openChangeStream = createChangeStreams(tools, stopping);
  const loadSdk = once(async () => (await import('./sdk-path.js')).createSdkPath(tools, settings, guard));

  async function route(request: Inbound): Promise<Reply> {
    const pathname = withoutLastSlash(new URL(request.url).pathname);
    // Before the Host check, since probes use the machine's address.
    if (pathname === healthRoute) return health(stopping.aborted);
    const refusal = refuseHost(request) ?? refuseForwarded(request, settings);
    if (refusal) return refusal;
    if (pathname !== mcpRoute) {
      return guard?.metadata(request) ?? errorResponse(404, `Not found. The MCP endpoint is ${path}.`);
    }

    const caller = guard ? await guard.authenticate(request) : { ...settings.localCaller, headers: request.headers };
    if ('status' in caller) return caller;
    if (request.method !== 'POST') return openChangeStream?.(request) ?? onlyPost();
    const releases: Releases = [];
    return releaseAfter(await answerPost(request, caller, releases).catch(internalError), releases);
  }

  async function answerPost(request: Inbound, caller: Caller, releases: Releases): Promise<Reply> {
    const body = await readJson(request, caller, releases);
    if ('status' in body) return body;
    const post = resolvePost(request, caller, body.json, tools.current);
    cancellations.watch(post, releases);
    const reply = await answerAccepted(post).catch(internalError);
    return Array.isArray(reply) ? reply : withRequestId(reply, post.message?.id);
  }

  async function answerAccepted(post: ResolvedPost): Promise<Reply> {
    const { json, stream } = readAccept(post.request.headers.get('accept'));
    const isSubscription = post.message?.method === 'subscriptions/listen';
    if (!stream && (isSubscription || !json)) {
      return errorResponse(406, `Accept must allow ${isSubscription ? '' : 'application/json or '}text/event-stream.`);
    }
    if (!json) return asEventStream(await answerResolved(post, true));
    // One that accepts anything may read only JSON, so it gets a stream only if it has shown that it wants one.
    const mayStream = stream === 'named' || (stream && (isSubscription || sessionTakesForms(post.caller)));
    const reply = await answerResolved(post, mayStream);
    return mayStream || Array.isArray(reply) ? reply : asJson(reply, Array.isArray(post.body));
  }

  async function answerResolved(post: ResolvedPost, mayStream: boolean): Promise<Reply> {
    const challenge = guard && (await stepUp(guard, tools.current, post));
    const reply = challenge ?? answerFast(post) ?? cancellations.take(post) ?? questions.take(post);
    return reply ?? (await loadSdk())(post, mayStream ? questions.askerOf(post) : undefined);
  }

  const answer = (request: Inbound): Promise<Reply> =>
    checkingOrigin(request, allowedOrigins, () => route(request).catch(internalError));
  return { answer, loadSdk, stopping };
}

function withoutLastSlash(path: string): string {
  return path.endsWith('/') ? path.slice(0, -1) : path;
}

function health(draining: boolean): Response {
  const init = { status: draining ? 503 : 200, headers: { 'cache-control': 'no-store' } };
  return Response.json({ status: draining ? 'draining' : 'ok' }, init);
}

function onlyPost(): Response {
  const response = errorResponse(405, 'Method not allowed.');
  response.headers.set('allow', 'POST');
  return response;
}

function internalError(error: unknown): Response {
  log(`A request failed: ${messageOf(error)}`);
  return errorResponse(500, 'Internal server error.');
}
