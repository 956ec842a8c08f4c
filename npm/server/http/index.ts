// The HTTP routes, on standard requests and responses. Nothing here needs Node's servers.
import { messageOf } from '../../runtime/errors/index.js';
import { log } from '../../support/index.js';
import { createGuard } from '../auth/index.js';
import { type HandlerOptions, type HandlerSettings, parseHandlerOptions, registersOf } from '../options.js';
import { checkRegisters } from '../registry/index.js';
import { openTools } from '../tools/index.js';
import { createBodyReader } from './body.js';
import { createFastPath } from './fast-path.js';
import { refuseForwarded } from './forwarded.js';
import { createHostCheck } from './hosts.js';
import { fromRequest, type Inbound, type ResolvedPost, resolvePost } from './inbound.js';
import { createLegacy } from './legacy/index.js';
import { answerPage } from './origins.js';
import { errorResponse, type Reply, toResponse, withRequestId } from './responses.js';
import type { SdkPath } from './sdk-path.js';
import { stepUp } from './step-up.js';

export { isLoopback } from './forwarded.js';

export interface Endpoint {
  answer(inbound: Inbound): Promise<Reply>;
  /** The first request that needs the SDK does this otherwise. It rejects for a fault in `register`. */
  loadSdk(): Promise<unknown>;
  /** Makes the health route fail from now on. */
  reportDraining(): void;
  close(): Promise<void>;
}

/** A handler to mount in an existing app. It answers the MCP, health and OAuth metadata routes, and 404 elsewhere. */
export function createHandler(options: HandlerOptions): (request: Request) => Promise<Response> {
  const settings = parseHandlerOptions(options);
  const { answer } = createEndpoint(settings);
  checkRegisters(registersOf(settings));
  return (request) => answer(fromRequest(request)).then(toResponse);
}

export function createEndpoint(settings: HandlerSettings): Endpoint {
  const { path, healthPath, maxRequestBytes, httpClient } = settings;
  const tools = openTools(settings);
  const scopesSupported = tools.current.allowed.flatMap(({ tool }) => tool.access.scopes);
  const guard = settings.auth && createGuard(settings.auth, { scopesSupported, path, httpClient });
  const refuseHost = createHostCheck(settings);
  const withBody = createBodyReader(maxRequestBytes);
  const answerFast = createFastPath(tools, settings);
  const legacy = createLegacy(tools);
  let sdk: Promise<SdkPath> | undefined;
  let draining = false;

  function loadSdk(): Promise<SdkPath> {
    sdk ??= import('./sdk-path.js').then(({ createSdkPath }) => createSdkPath(tools, settings, legacy, guard));
    return sdk;
  }

  async function route(inbound: Inbound): Promise<Reply> {
    const { request } = inbound;
    const { pathname } = new URL(request.url);
    // Before the Host check, since probes use the machine's address.
    if (pathname === healthPath) return health(draining);
    const refusal = refuseHost(request) ?? refuseForwarded(request, settings);
    if (refusal) return refusal;
    if (pathname !== path) {
      return guard?.metadata(request) ?? errorResponse(404, `Not found. The MCP endpoint is ${path}.`);
    }

    const caller = guard ? await guard.authenticate(request) : { headers: request.headers };
    if (caller instanceof Response) return caller;
    if (request.method !== 'POST') {
      return legacy.openStream(request) ?? withRequestId(await (await loadSdk()).fetch(request));
    }
    return withBody(inbound, caller, (body) => answerPost(resolvePost(inbound, caller, body, tools.current)));
  }

  async function answerPost(post: ResolvedPost): Promise<Reply> {
    const forget = legacy.onCancel(post, () => post.signal.abort());
    let reply: Reply;
    try {
      const challenge = guard && (await stepUp(guard, tools.current, post));
      reply = await (challenge ?? answerFast(post) ?? legacy.deliver(post) ?? (await loadSdk()).answerPost(post));
    } catch (error) {
      reply = internalError(error);
    }
    forget?.();
    return reply instanceof Response ? withRequestId(reply, post.message?.id) : reply;
  }

  return {
    answer(inbound) {
      const origin = inbound.request.headers.get('origin');
      if (!origin) return route(inbound).catch(internalError);
      return answerPage(inbound, origin, settings.allowedOrigins, (page) => route(page).catch(internalError));
    },
    loadSdk,
    reportDraining() {
      draining = true;
      legacy.stop();
    },
    close: async () => (await sdk)?.close(),
  };
}

function health(draining: boolean): Response {
  const init = { status: draining ? 503 : 200, headers: { 'cache-control': 'no-store' } };
  return Response.json({ status: draining ? 'draining' : 'ok' }, init);
}

function internalError(error: unknown): Response {
  log(`A request failed: ${messageOf(error)}`);
  return errorResponse(500, 'Internal server error.');
}
