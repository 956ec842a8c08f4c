// Lets each ticket be taken once: in this process, and through the store in all that share it.
import { messageOf, type Verdict } from '../../runtime/errors/index.js';
import { log } from '../../support/index.js';
import { declined } from '../../toolset/index.js';
import { QUESTION_LIFE_MS } from '../elicitation.js';
import { countIn, type Store } from '../store.js';
import { uncheckedTicket, unusableTicket, usedTicket } from './refusals.js';

/** Twice a ticket's life, for a process whose clock is behind. */
const MEMORY_MS = 2 * QUESTION_LIFE_MS;
const MAX_USES = 50_000;

export interface Ticket {
  id: string;
  issuedAt: number;
}

/** It must be brought up to date when the call ends, since a second copy of the request is told of it. */
export interface TicketUse {
  issuedAt: number;
  isApproved: boolean;
  /** Stays false for a call that another process took. */
  hasEnded: boolean;
  verdict?: Verdict | undefined;
}

/**
 * The function gives the use of a ticket that lets the call of `name` run, and otherwise throws the refusal.
 * One that was issued by `voidUpTo` lets nothing run.
 */
export function createLedger(
  store: Store | undefined,
  maxUses = MAX_USES,
): (name: string, ticket: Ticket, isApproved: boolean, voidUpTo?: number) => Promise<TicketUse> {
  const uses = new Map<string, TicketUse>();
  let forgottenUpTo = 0;

  /** The first to be used come first. */
  function makeRoom(): void {
    for (const [id, { issuedAt }] of uses) {
      if (uses.size < maxUses && Date.now() - issuedAt <= MEMORY_MS) return;
      forgottenUpTo = Math.max(forgottenUpTo, issuedAt);
      uses.delete(id);
    }
  }

  return async (name, { id, issuedAt }, isApproved, voidUpTo = 0) => {
    // Nothing is awaited until the use is noted, so of two copies that arrive together only one finds the ticket unused.
    const earlier = uses.get(id);
    if (earlier) throw usedTicket(name, earlier);
    if (issuedAt <= Math.max(forgottenUpTo, voidUpTo)) throw isApproved ? unusableTicket(name) : declined(name);
    makeRoom();
    const use: TicketUse = { issuedAt, isApproved, hasEnded: false };
    uses.set(id, use);

    const count = await (store ? countIn(store, `ticket:${id}`, MEMORY_MS) : Promise.resolve(1)).catch((error) => {
      log(`The \`store\` failed, so a confirmation was not taken: ${messageOf(error)}`);
      // A no stands. A yes may come again, and the store then tells whether it was counted.
      if (!isApproved) throw declined(name);
      uses.delete(id);
      throw uncheckedTicket(name);
    });
    if (count === 1 && isApproved) return use;
    // The answer that counts is the first, which another process may have got, and which may have been a yes.
    use.isApproved = count > 1;
    throw usedTicket(name, use);
  };
}
