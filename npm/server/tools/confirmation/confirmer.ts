// Asks the person before a call. The client repeats the call with the answer, and with a ticket that we signed, which
// ties the answer to the tool, the arguments and the caller that the question was about.
import { createRequestStateCodec, type InputRequiredResult, inputRequired } from '@modelcontextprotocol/server';
import type { Person, Proposal } from '../../../runtime/call/index.js';
import type { Verdict } from '../../../runtime/errors/index.js';
import { log, once, sha256 } from '../../../support/index.js';
import { declined } from '../../../toolset/index.js';
import { type HandlerSettings, MIN_SECRET_BYTES } from '../../options.js';
import { type Dialog, formOf, isApproval, personKey, QUESTION_KEY, QUESTION_LIFE_MS } from './dialog.js';
import { createLedger, type Ticket, type TicketUse } from './ledger.js';
import { cannotAsk, uncheckedTicket, unusableTicket, usedTicket } from './refusals.js';

/** The person behind one request. */
export interface Confirmer extends Person<InputRequiredResult> {
  /** Must be told how the call ended. A read has no verdict. */
  settle(verdict: Verdict | undefined): void;
}

export function createConfirmer({ confirmSecret, store }: HandlerSettings): (dialog: Dialog) => Confirmer {
  // Without a store, each process that knew the key would take a ticket once, and so would this one after a restart.
  const sharedKey = store && confirmSecret;
  if (confirmSecret && !store) {
    log('`confirmSecret` is not used without a `store`: only the process that asks a question takes its answer.');
  }
  // Made on first use, since workerd gives no random bytes while a module loads.
  const codec = once(() =>
    createRequestStateCodec<Ticket & { digest: string }>({
      key: sharedKey ?? crypto.getRandomValues(new Uint8Array(MIN_SECRET_BYTES)),
      ttlSeconds: QUESTION_LIFE_MS / 1000,
    }),
  );
  const take = createLedger(sharedKey && store);

  async function ask(proposal: Proposal, { canAsk, askNow }: Dialog): Promise<InputRequiredResult | undefined> {
    const { name } = proposal;
    if (askNow) {
      if (isApproval(await askNow(name, formOf(proposal)))) return undefined;
      throw declined(name);
    }
    if (!canAsk) throw cannotAsk(name);
    const ticket = { id: crypto.randomUUID(), issuedAt: Date.now(), digest: await digestOf(proposal) };
    return inputRequired({
      inputRequests: { [QUESTION_KEY]: formOf(proposal) },
      requestState: await codec().mint(ticket),
    });
  }

  async function redeem(proposal: Proposal, { answer, ticket, request }: Dialog): Promise<TicketUse> {
    const { name } = proposal;
    const isApproved = isApproval(answer);
    const signed = await codec()
      .verify(String(ticket), request)
      .catch(() => undefined);
    if (signed?.digest !== (await digestOf(proposal))) throw isApproved ? unusableTicket(name) : declined(name);

    const taking = await take(signed, isApproved);
    if (taking.kind === 'used') throw usedTicket(name, taking.use);
    if (!isApproved) throw declined(name);
    if (taking.kind === 'taken') return taking.use;
    throw taking.kind === 'forgotten' ? unusableTicket(name) : uncheckedTicket(name);
  }

  return (dialog) => {
    const hasAnswered = dialog.answer.kind === 'elicit' && typeof dialog.ticket === 'string';
    let use: TicketUse | undefined;
    return {
      hasAnswered,
      async confirm(proposal) {
        if (!hasAnswered) return ask(proposal, dialog);
        use = await redeem(proposal, dialog);
        return undefined;
      },
      settle(verdict) {
        if (use) Object.assign(use, { hasEnded: true, verdict });
      },
    };
  };
}

function digestOf({ name, args, caller }: Proposal): Promise<string> {
  return sha256(JSON.stringify([name, args, personKey(caller)]));
}
