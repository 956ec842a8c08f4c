// The HTTP routes, on standard requests and responses. Nothing here needs Node's servers.
import { createMcpHandler } from '@modelcontextprotocol/server';
import { messageOf } from '../../runtime/errors/index.js';
import { log } from '../../support/index.js';
import { createGuard } from '../auth/index.js';
import { openToolbox } from '../changing-tools.js';
import { createMcpServerFactory } from '../mcp-server.js';
import { type HandlerOptions, type HandlerSettings, parseHandlerOptions } from '../options.js';
import { createBodyReader } from './body.js';
import { createCancellations, type Incoming, noAnswer, withSessionId } from './cancellation.js';
import { createChangeStreams } from './change-streams.js';
import { createDirectDoor } from './direct.js';
import { refuseForwarded } from './forwarded.js';
import { createHostCheck } from './hosts.js';
import { fromRequest, type Inbound } from './inbound.js';
import { withOriginPolicy } from './origins.js';
import { createQuestions } from './questions.js';
import { errorResponse, type Reply, toResponse, withRequestId } from './responses.js';
import { createStepUp } from './step-up.js';

export { isLoopback } from './forwarded.js';

export interface Endpoint {
  answer(inbound: Inbound): Promise<Reply>;
  /** Makes the health route fail from now on. */
  reportDraining(): void;
  close(): Promise<void>;
}

/** A handler to mount in an existing app. It answers the MCP, health and OAuth metadata routes, and 404 elsewhere. */
export function createHandler(options: HandlerOptions): (request: Request) => Promise<Response> {
  const { answer } = createEndpoint(parseHandlerOptions(options));
  return (request) => answer(fromRequest(request)).then(toResponse);
}

export function createEndpoint(settings: HandlerSettings): Endpoint {
  const { path, healthPath, maxRequestBytes } = settings;
  const toolbox = openToolbox(settings);
  const scopesSupported = toolbox.allowed.flatMap(({ tool }) => tool.access.scopes);
  const guard = settings.auth && createGuard(settings.auth, { scopesSupported, path });
  const refuseHost = createHostCheck(settings);
  const createMcpServer = createMcpServerFactory(toolbox, settings);
  const challengeFor = guard && createStepUp(guard, toolbox, createMcpServer);
  const cancellations = createCancellations();
  const withBody = createBodyReader(maxRequestBytes);
  const answerDirectly = createDirectDoor(toolbox, cancellations, settings);
  const questions = createQuestions();
  const accepted = new WeakMap<Request, Incoming>();
  const mcp = createMcpHandler(
    ({ requestInfo, era }) => {
      const incoming = requestInfo && accepted.get(requestInfo);
      if (!incoming) throw new Error('The MCP SDK asked for a server for a request that was not authenticated.');
      const mcpServer = createMcpServer(incoming.caller, era === 'legacy' ? questions.askerOf(incoming) : undefined);
      if (era === 'legacy') cancellations.apply(incoming, mcpServer);
      return mcpServer;
    },
    { onerror: (error) => log(error.message) },
  );
  const changeStreams = toolbox.onChange && createChangeStreams();
  toolbox.onChange?.(() => {
    mcp.notify.toolsChanged();
    changeStreams?.announce();
  });
  let draining = false;

  async function route(inbound: Inbound): Promise<Reply> {
    const { request } = inbound;
    const { pathname } = new URL(request.url);
    // Before the Host check, since probes use the machine's address.
    if (pathname === healthPath) return health(draining);
    const refusal = refuseHost(request) ?? refuseForwarded(request, settings);
    if (refusal) return refusal;
    if (pathname === path) return answerMcp(inbound);
    return guard?.metadata(request) ?? errorResponse(404, `Not found. The MCP endpoint is ${path}.`);
  }

  async function answerMcp(inbound: Inbound): Promise<Reply> {
    const { request } = inbound;
    const caller = guard ? await guard.authenticate(request) : { headers: request.headers };
    if (caller instanceof Response) return caller;
    if (request.method !== 'POST') return changeStreams?.open(request) ?? withRequestId(await mcp.fetch(request));
    return withBody(inbound, guard && caller, async (message) => {
      const reply = await answerMessage(inbound, { message, caller }).catch(internalError);
      return reply instanceof Response ? withRequestId(reply, message) : reply;
    });
  }

  async function answerMessage(inbound: Inbound, incoming: Incoming): Promise<Reply> {
    const [{ request }, { message, caller }] = [inbound, incoming];
    const challenge = challengeFor && (await cancellations.during(incoming, challengeFor(request, caller, message)));
    if (challenge) return challenge;
    const direct = answerDirectly(inbound, incoming) ?? questions.takeAnswer(incoming);
    if (direct) return direct;
    if (incoming.isCancelled) return noAnswer();

    accepted.set(request, incoming);
    const response = await mcp.fetch(request, { parsedBody: message, authInfo: guard?.authInfo(request, caller) });
    return withSessionId(guard?.completeChallenge(caller, response) ?? response, incoming);
  }

  return {
    answer: withOriginPolicy(settings.allowedOrigins, (inbound) => route(inbound).catch(internalError)),
    reportDraining() {
      draining = true;
      questions.stop();
      changeStreams?.stop();
    },
    close: mcp.close,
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
