// Asks the person before a call. The client repeats the call with the answer, and with a ticket that we signed, which
// ties the answer to the tool, the arguments and the caller that the question was about.
import {
  CLIENT_CAPABILITIES_META_KEY,
  createRequestStateCodec,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type McpServer,
  type ServerContext,
} from '@modelcontextprotocol/server';
import type { Approver, Proposal } from '../../runtime/call/index.js';
import type { Verdict } from '../../runtime/errors/index.js';
import { once, sha256, valueAt } from '../../support/index.js';
import { declined } from '../../toolset/index.js';
import { type Ask, formOf, isApproval, personKey, QUESTION_LIFE_MS, takesForms } from '../elicitation.js';
import { type HandlerSettings, MIN_SECRET_BYTES } from '../options.js';
import { createLedger, type Ticket, type TicketUse } from './ledger.js';
import { cannotAsk, unusableTicket } from './refusals.js';

const QUESTION_KEY = 'confirm';

/** The person behind one request. */
export interface Confirmer extends Approver<InputRequiredResult> {
  /** Must be told how the call ended. A read has no verdict. */
  settle(verdict: Verdict | undefined): void;
}

/** `changedAt` gives when the tools were last replaced. */
export function createConfirmer(
  { confirmSecret, store }: HandlerSettings,
  changedAt: () => number,
): (server: McpServer['server'], request: ServerContext, askNow: Ask | undefined) => Confirmer {
  // Without a store, each process that knew the key would take a ticket once, and so would this one after a restart.
  const sharedKey = store && confirmSecret;
  // Made on first use, since workerd gives no random bytes while a module loads.
  const codec = once(() =>
    createRequestStateCodec<Ticket & { digest: string }>({
      key: sharedKey ?? crypto.getRandomValues(new Uint8Array(MIN_SECRET_BYTES)),
      ttlSeconds: QUESTION_LIFE_MS / 1000,
    }),
  );
  const take = createLedger(sharedKey && store);

  return (server, request, askNow) => {
    const { envelope, inputResponses, requestState } = request.mcpReq;
    const answer = inputResponse(inputResponses, QUESTION_KEY);
    const hasAnswered = answer.kind === 'elicit' && typeof requestState() === 'string';
    let use: TicketUse | undefined;

    async function ask(proposal: Proposal): Promise<InputRequiredResult | undefined> {
      const [{ name }, form] = [proposal, formOf(proposal)];
      if (askNow) {
        if (isApproval(await askNow(name, form, server, request))) return undefined;
        throw declined(name);
      }
      // 2026 clients declare capabilities on each request. Older ones do so once, which only stdio keeps.
      const declared = valueAt(envelope, [CLIENT_CAPABILITIES_META_KEY]);
      if (!takesForms(declared ?? server.getClientCapabilities())) throw cannotAsk(name);
      const ticket = { id: crypto.randomUUID(), issuedAt: Date.now(), digest: await digestOf(proposal) };
      return inputRequired({ inputRequests: { [QUESTION_KEY]: form }, requestState: await codec().mint(ticket) });
    }

    async function redeem(proposal: Proposal): Promise<undefined> {
      const { name } = proposal;
      const isApproved = isApproval(answer);
      const signed = await codec()
        .verify(String(requestState()), request)
        .catch(() => undefined);
      if (signed?.digest !== (await digestOf(proposal))) throw isApproved ? unusableTicket(name) : declined(name);
      use = await take(name, signed, isApproved, changedAt());
    }

    function settle(verdict: Verdict | undefined): void {
      if (use) Object.assign(use, { hasEnded: true, verdict });
    }

    return { hasAnswered, confirm: hasAnswered ? redeem : ask, settle };
  };
}

function digestOf({ name, args, caller }: Proposal): Promise<string> {
  return sha256(JSON.stringify([name, args, personKey(caller)]));
}
