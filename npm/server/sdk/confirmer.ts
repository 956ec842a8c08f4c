// Asks the person before a call, in a form or in a view. Their answer comes back with a ticket that we signed, which
// ties it to the tool, the arguments and the caller that the question was about.
import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  createRequestStateCodec,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type McpServer,
  type ServerContext,
} from '@modelcontextprotocol/server';
import type { Approver, Proposal } from '../../runtime/call/index.js';
import { type Verdict, verdictOfError } from '../../runtime/errors/index.js';
import type { Caller } from '../../runtime/index.js';
import { type Done, type Failed, VIEW_DATA_KEY, type ViewData } from '../../runtime/result/index.js';
import { isObject, once, sha256, valueAt } from '../../support/index.js';
import { declined } from '../../toolset/index.js';
import {
  type Ask,
  abilitiesOf,
  formOf,
  isApproval,
  joinTicket,
  personKey,
  QUESTION_LIFE_MS,
  takesForms,
  type ViewAnswer,
  type ViewRecall,
  wayToAsk,
  wordsOf,
} from '../elicitation.js';
import { type HandlerSettings, MIN_SECRET_BYTES } from '../options.js';
import type { ResolvedCall } from '../tools/index.js';
import { createLedger, type Settle, TICKET_LIFE_MS, type Ticket } from './ledger.js';
import {
  answeredBefore,
  awaitsApproval,
  cannotAsk,
  IF_SENT_BEFORE,
  repeatWarning,
  unusableTicket,
} from './refusals.js';

const QUESTION_KEY = 'confirm';

type Question = InputRequiredResult | CallToolResult;
type ToolCall = Extract<ResolvedCall, { kind: 'tool' }>;
/** A view's also has a digest of the arguments as the model gave them. */
type Signed = Ticket & { given?: string };

/** The person behind one request. */
export interface Confirmer extends Approver<Question> {
  /** Must be told how the call ended. It gives the result to send. */
  settle(result: Done | Failed): Promise<Done | Failed>;
  /** For a view that has just opened. It is an error if the approval was answered, as a second answer would be. */
  recall(asked: ViewRecall, caller: Caller): Promise<CallToolResult>;
}

/** A 2026 client declares them on each request. An older one does so once, which only stdio keeps. */
export function declaredCapabilities(server: McpServer['server'], { mcpReq }: ServerContext): unknown {
  return valueAt(mcpReq.envelope, [CLIENT_CAPABILITIES_META_KEY]) ?? server.getClientCapabilities();
}

/** `changedAt` gives when the tools were last replaced. */
export function createConfirmer(
  { confirmSecret, store, trustClientPrompt }: HandlerSettings,
  changedAt: () => number,
): (server: McpServer['server'], request: ServerContext, askNow: Ask | undefined, call: ToolCall) => Confirmer {
  // Without a store, each process that knew the key would take a ticket once, and so would this one after a restart.
  const sharedKey = store && confirmSecret;
  // Made on first use, since workerd gives no random bytes while a module loads.
  const key = once(() => sharedKey ?? crypto.getRandomValues(new Uint8Array(MIN_SECRET_BYTES)));
  const codecFor = (lifeMs: number) =>
    once(() => createRequestStateCodec<Signed>({ key: key(), ttlSeconds: lifeMs / 1000 }));
  const [formCodec, viewCodec] = [codecFor(QUESTION_LIFE_MS), codecFor(TICKET_LIFE_MS)];
  const ledger = createLedger(sharedKey && store);

  return (server, request, askNow, { row, args, answer: ofView }) => {
    const { inputResponses, requestState } = request.mcpReq;
    const ofForm = inputResponse(inputResponses, QUESTION_KEY);
    const hasAnswered = ofView !== undefined || (ofForm.kind === 'elicit' && typeof requestState() === 'string');
    // A ticket has its own expiry, so either codec reads both kinds.
    const verify = (ticket: string): Promise<Signed | undefined> =>
      formCodec()
        .verify(ticket, request)
        .catch(() => undefined);
    let settleUse: Settle | undefined;
    let hasReadTicket = false;

    async function ask(proposal: Proposal): Promise<Question | undefined> {
      const { name, caller } = proposal;
      const declared = declaredCapabilities(server, request);
      const way = wayToAsk(row, abilitiesOf(caller, declared), trustClientPrompt);
      if (way === 'view') return askInView(proposal);
      if (way === 'client-prompt') {
        confirmer.via = way;
        return undefined;
      }
      const form = formOf(proposal);
      if (askNow) {
        if (isApproval(await askNow(name, form, server, request))) return undefined;
        throw declined(name);
      }
      if (!takesForms(declared)) throw cannotAsk(name);
      const ticket = await formCodec().mint(await ticketFor(proposal));
      return inputRequired({ inputRequests: { [QUESTION_KEY]: form }, requestState: ticket });
    }

    /** It is an error, since clients hold any other result to the tool's output schema. */
    async function askInView(proposal: Proposal): Promise<CallToolResult> {
      const { name, args: shown } = proposal;
      const [unsigned, given] = [await ticketFor(proposal), JSON.stringify(args)];
      const { turn, earlier } = await ledger.open(name, unsigned.digest);
      const signed = await viewCodec().mint({ ...unsigned, turn, given: await sha256(given) });
      const warning = repeatWarning(earlier);
      const message = [warning, wordsOf(proposal)].filter(Boolean).join('\n\n');
      const approval = { tool: name, message, arguments: shown, ticket: joinTicket({ signed, given }) };
      const view: ViewData = { tool: name, title: row.tool.config.title, approval };
      const text = awaitsApproval(name, warning);
      return { content: [{ type: 'text', text }], isError: true, _meta: { [VIEW_DATA_KEY]: view } };
    }

    async function redeemForm(proposal: Proposal): Promise<Settle> {
      const { name } = proposal;
      const isApproved = isApproval(ofForm);
      const signed = await verify(String(requestState()));
      if (signed?.digest !== (await digestOf(proposal))) throw isApproved ? unusableTicket(name) : declined(name);
      return ledger.take(name, signed, isApproved, changedAt());
    }

    async function redeemView(proposal: Proposal, { signed, given, shown, approve }: ViewAnswer): Promise<Settle> {
      const ticket = await verify(signed);
      const digests = [await digestOf(proposal), await digestOf({ ...proposal, args: shown })];
      // Not even a no is taken on trust: the view may be an old one, whose call has run.
      if (ticket?.given !== (await sha256(given)) || digests.some((digest) => digest !== ticket.digest))
        throw unusableTicket(proposal.name);
      confirmer.via = 'view';
      return ledger.take(proposal.name, ticket, approve, changedAt());
    }

    async function redeem(proposal: Proposal): Promise<undefined> {
      hasReadTicket = true;
      settleUse = await (ofView ? redeemView(proposal, ofView) : redeemForm(proposal));
    }

    async function recall({ signed, tool, shown }: ViewRecall, caller: Caller): Promise<CallToolResult> {
      const ticket = await verify(signed);
      const isTheirs = ticket?.digest === (await digestOf({ name: tool, args: shown, caller }));
      const use = isTheirs ? await ledger.find(ticket) : undefined;
      if (!use) return { content: [{ type: 'text', text: 'No answer to this approval is known.' }] };
      const { text, verdict } = answeredBefore(tool, use);
      const view: ViewData = { tool, verdict, wasAnswered: true };
      return { content: [{ type: 'text', text }], isError: true, _meta: { [VIEW_DATA_KEY]: view } };
    }

    async function settle(result: Done | Failed): Promise<Done | Failed> {
      await settleUse?.(result.verdict);
      if (!ofView) return result;
      if (result.kind === 'done' || settleUse) return withVerdict(result, result.verdict);
      if (!row.mutates) return withVerdict(result, 'not-run');
      // The refusal of a ticket that was used has the verdict of its first use.
      if (hasReadTicket) return withVerdict(result, verdictOfError(result.error));
      // Its arguments or its caller no longer pass, which says nothing of an earlier answer.
      return withVerdict(
        { ...result, text: `${result.text}\nThat is about this answer alone. ${IF_SENT_BEFORE}` },
        'unknown',
      );
    }

    function withVerdict(result: Done | Failed, verdict: Verdict | undefined): Done | Failed {
      const view: ViewData = { tool: row.name, ...(result.meta?.[VIEW_DATA_KEY] as ViewData | undefined), verdict };
      return { ...result, meta: { ...result.meta, [VIEW_DATA_KEY]: view } };
    }

    const confirmer: Confirmer = { hasAnswered, confirm: hasAnswered ? redeem : ask, settle, recall };
    return confirmer;
  };
}

async function ticketFor(proposal: Proposal): Promise<Ticket> {
  return { id: crypto.randomUUID(), issuedAt: Date.now(), digest: await digestOf(proposal) };
}

/** Keys are sorted, since a host may reorder them, and so may a model that repeats a call. */
function digestOf({ name, args, caller }: Omit<Proposal, 'words'>): Promise<string> {
  const sorted = (_: string, value: unknown): unknown =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return sha256(JSON.stringify([name, args, personKey(caller)], sorted));
}
