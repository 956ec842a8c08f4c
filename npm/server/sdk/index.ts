// The SDK's server over our table of tools. One is made for each HTTP request, so nothing here grows with the table.
import { McpServer, type ProgressNotification, ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import type { Caller } from '../../runtime/index.js';
import type { ReportProgress } from '../../runtime/operation/index.js';
import { toToolResult } from '../../runtime/result/index.js';
import { memoized, once } from '../../support/index.js';
import type { Ask } from '../elicitation.js';
import { defaultInstructions } from '../instructions.js';
import type { HandlerSettings } from '../options.js';
import { callTool, type ResolvedCall, recordUnknown, type ServedTools, type ToolSource } from '../tools/index.js';
import { hasViews } from '../views/index.js';
import { createConfirmer, declaredCapabilities } from './confirmer.js';
import { createRegistries } from './registry.js';
import { registerViews } from './views.js';

const LISTS = ['server/discover', 'tools/list', 'prompts/list', 'resources/list', 'resources/templates/list'];

const loadProgress = once(() => import('../progress.js'));

export interface Connection {
  caller: Caller;
  /** Those of its route. Without them it has all the tools, as they are at each request. */
  tools?: ServedTools;
  /** The one call that it carries, if that is known already. */
  call?: ResolvedCall | undefined;
  /** For a client that the SDK has no way to put a question to. */
  ask?: Ask | undefined;
  /** It outlives a reload, and must be told of one. */
  isLasting?: boolean;
  /** It gets empty lists in place of the owner's resources, prompts and skills. */
  hasOnlyTools?: boolean;
}

export function createMcpServerFactory(
  tools: ToolSource,
  settings: HandlerSettings,
): (connection: Connection) => McpServer {
  const instructionsFor = memoized(
    ({ allowed, settings }: ServedTools) =>
      settings.instructions ?? defaultInstructions(allowed.map(({ tool }) => tool)),
  );
  // An approval is not for the tool that has since replaced the one asked about.
  let changedAt = 0;
  tools.onChange?.(() => {
    changedAt = Date.now();
  });
  const confirmerFor = createConfirmer(settings, () => changedAt);
  const besideGroups = { register: settings.register, api: tools.current.ownApi };
  const registrars = [besideGroups, ...tools.current.groups].filter(({ register }) => register);
  // What `register` adds may differ with each caller and request, so it keeps the SDK's hint: private, and stale at once.
  const cacheable = registrars.length > 0 ? ['tools/list'] : LISTS;

  function createMcpServer({
    caller,
    tools: ofRoute,
    call: resolved,
    ask,
    isLasting,
    hasOnlyTools,
  }: Connection): McpServer {
    const served = (): ServedTools => ofRoute ?? tools.current;
    const [serverInfo, cacheHint] = [served().serverInfo, served().cacheHintFor(caller)];
    const cacheHints = Object.fromEntries(cacheable.map((method) => [method, cacheHint]));
    const content = resolved || hasOnlyTools ? undefined : settings.content;
    const mcpServer = new McpServer(serverInfo, {
      ...content?.serverOptions(),
      ...(hasOnlyTools && { capabilities: { prompts: {}, resources: {} } }),
      instructions: instructionsFor(served()),
      cacheHints,
    });
    const { server } = mcpServer;
    server.registerCapabilities({ tools: tools.onChange ? { listChanged: true } : {} });

    server.setRequestHandler('tools/list', async ({ params }, request) => {
      const page = await served().list(caller, params?.cursor, declaredCapabilities(server, request));
      if (!page) throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'Invalid cursor. List from the start.');
      return page;
    });

    server.setRequestHandler('tools/call', async ({ params }, request) => {
      const call = resolved ?? (await served().resolve(params.name, params.arguments ?? {}, caller));
      const { signal, _meta: meta, id: requestId } = request.mcpReq;
      const declared = declaredCapabilities(server, request);
      const context = { caller, signal, meta, requestId, hasViews: hasViews({ caller }, declared) };
      if (call.kind === 'unknown') {
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Tool ${recordUnknown(call, context)} not found`);
      }
      if (call.kind === 'tool' && call.recall)
        return confirmerFor(server, request, ask, call).recall(call.recall, caller);
      // An answer counts even if a reload has since taken the tool out of `confirm`.
      const mayAsk =
        call.kind === 'tool' &&
        (call.row.mayConfirm || call.answer || (changedAt > 0 && request.mcpReq.inputResponses));
      const confirmer = mayAsk ? confirmerFor(server, request, ask, call) : undefined;
      // It fails only if the client has gone.
      const notify = (notification: ProgressNotification): void =>
        void request.mcpReq.notify(notification).catch(() => {});
      const run = (progress?: ReportProgress) => callTool(call, { ...context, progress }, confirmer);
      const token = meta?.progressToken;
      const result = await (token === undefined ? run() : (await loadProgress()).withProgress(token, notify, run));
      if (result.kind === 'question') return result.form;
      return toToolResult(confirmer ? await confirmer.settle(result) : result);
    });

    // A connection cannot gain a capability later, and a reload may bring the first view.
    if (!resolved && (served().readView || (isLasting && tools.onChange))) {
      registerViews(mcpServer, async (uri) => served().readView?.(uri, caller));
    }
    if (!hasOnlyTools && (registrars.length > 0 || content)) {
      const registryOf = createRegistries(mcpServer, caller);
      for (const { register, api } of registrars) register?.(registryOf(api), caller);
      // After those, so that a clash of names is reported with its file.
      const refreshPrompts = content?.register(registryOf(besideGroups.api));
      if (isLasting) {
        content?.onChange((list) => (list === 'prompts' ? refreshPrompts?.() : mcpServer.sendResourceListChanged()));
      }
    }
    return mcpServer;
  }

  // A fault in `register` stops start-up, where it would otherwise fail every request.
  if (registrars.length > 0) createMcpServer({ caller: {} });
  return createMcpServer;
}
