// The HTTP routes, on standard requests and responses. Nothing here needs Node's servers.
import { messageOf } from '../../runtime/errors/index.js';
import type { Caller } from '../../runtime/index.js';
import { LightSignal, log, memoized, once } from '../../support/index.js';
import { openContent } from '../content/index.js';
import { sessionTakesForms } from '../elicitation.js';
import { type HandlerOptions, type HandlerSettings, parseHandlerOptions, registersOf } from '../options.js';
import { checkRegisters } from '../registry/index.js';
import { openTools, type ToolSource } from '../tools/index.js';
import { asEventStream, asJson, readAccept } from './accept.js';
import { createBodyReader } from './body.js';
import { createFastPath } from './fast-path.js';
import { refuseForwarded } from './forwarded.js';
import { createHostCheck } from './hosts.js';
import { fromRequest, type Inbound, type ResolvedPost, resolvePost } from './inbound.js';
import { Cancellations, createChangeStreams, Questions } from './legacy/index.js';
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
  /** To abort it fails the health and readiness routes, and ends what a stopping server would otherwise wait for. */
  stopping: LightSignal;
}

/** A handler to mount in an existing app. It answers the MCP, health, readiness and OAuth metadata routes, and 404 elsewhere. */
export function createHandler(options: HandlerOptions): (request: Request) => Promise<Response> {
  const parsed = parseHandlerOptions(options);
  const settings = { ...parsed, content: openContent(parsed) };
  const { answer, loadSdk } = createEndpoint(openTools(settings), settings);
  checkRegisters(registersOf(settings));
  const handle = (request: Request): Promise<Response> => answer(fromRequest(request)).then(toResponse);
  if (!settings.content) return handle;

  // Parsing cannot be waited for here. After a fault even the health route fails, so that no deployment goes ahead.
  const loaded = settings.content.load().then(loadSdk);
  loaded.catch((error: unknown) => log(messageOf(error)));
  return (request) => loaded.then(() => handle(request), internalError);
}

export function createEndpoint(tools: ToolSource, settings: HandlerSettings): Endpoint {
  const { path, allowedOrigins } = settings;
  const refuseHost = createHostCheck(settings);
  const readJson = createBodyReader(settings.maxRequestBytes);
  const fastPathOf = memoized(createFastPath);
  const stopping = new LightSignal();
  const cancellations = new Cancellations();
  const questions = new Questions(stopping);
  const openChangeStream = createChangeStreams(tools, settings.content, stopping);
  const loadSdk = once(async () => (await import('./sdk-path.js')).createSdkPath(tools, settings));
  const readinessOf = memoized(async (current: HandlerSettings) =>
    (await import('./readiness.js')).createReadiness(current, stopping),
  );

  async function route(request: Inbound): Promise<Reply> {
    const { pathname } = new URL(request.url);
    const found = tools.current.routeOf(pathname);
    // Before the Host check, since probes use the machine's address.
    if (found === 'health') return stopping.aborted ? draining() : state(200, { status: 'ok' });
    if (found === 'ready') return readiness();
    const refusal = refuseHost(request) ?? refuseForwarded(request, settings);
    if (refusal) return refusal;
    if (!found) return metadata(request) ?? notFound();

    const { guard } = found;
    const caller: Caller | Response = guard
      ? await guard.authenticate(request, found.hasPublicTool)
      : { ...settings.localCaller, headers: request.headers };
    if ('status' in caller) return caller;
    // Streams are few, so they are for those who have signed in. A 401 would make a client sign in as it connects.
    if (request.method !== 'POST') return (!caller.isAnonymous && openChangeStream?.(request)) || onlyPost();
    const releases: Releases = [];
    return releaseAfter(await answerPost(request, pathname, caller, releases).catch(internalError), releases);
  }

  async function readiness(): Promise<Response> {
    const apis = stopping.aborted ? [] : await (await readinessOf(tools.current.settings))();
    if (stopping.aborted) return draining();
    return apis.includes(false) ? state(503, { status: 'unavailable', apis }) : state(200, { status: 'ok', apis });
  }

  function notFound(): Response {
    return errorResponse(404, `Not found. The MCP endpoint is ${path}.`);
  }

  function metadata(request: Inbound): Response | undefined {
    const all = [tools.current, ...tools.current.sets];
    return all.map(({ guard }) => guard?.metadata(request)).find(Boolean);
  }

  async function answerPost(request: Inbound, pathname: string, caller: Caller, releases: Releases): Promise<Reply> {
    const body = await readJson(request, caller, releases);
    if ('status' in body) return body;
    // A reload may have come while the body did.
    const served = tools.current.routeOf(pathname);
    if (typeof served !== 'object') return notFound();
    const post = await resolvePost(request, caller, body.json, served);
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
    const { guard } = post.tools;
    const challenge = guard && (await stepUp(guard, post));
    if (challenge && post.tools.challengesInResult)
      return (await import('./challenge-in-result.js')).asResult(challenge, post);
    if (challenge) return challenge;
    const reply = fastPathOf(post.tools)(post, mayStream) ?? cancellations.take(post) ?? questions.take(post);
    return reply ?? (await loadSdk())(post, mayStream ? questions.askerOf(post) : undefined);
  }

  const answer = (request: Inbound): Promise<Reply> =>
    checkingOrigin(request, allowedOrigins, () => route(request).catch(internalError));
  return { answer, loadSdk, stopping };
}

function state(status: number, body: object): Response {
  return Response.json(body, { status, headers: { 'cache-control': 'no-store' } });
}

function draining(): Response {
  return state(503, { status: 'draining' });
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
