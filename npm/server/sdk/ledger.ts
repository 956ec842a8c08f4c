// Lets each ticket be taken once: in this process, and through the store in all that share it.
//
// A model that repeats a call leaves several views open for one intent. Their tickets are twins: they are for the same
// call, and one is issued before the other is approved. Only the first twin to be approved runs.
import { messageOf, type Verdict } from '../../runtime/errors/index.js';
import { log } from '../../support/index.js';
import { declined } from '../../toolset/index.js';
import { countIn, keepIn, readFrom, type Store } from '../store.js';
import { uncheckedTicket, untracked, unusableTicket, usedTicket } from './refusals.js';

/** How long the person has to answer in a view. */
export const APPROVAL_LIFE_MS = 1_800_000;
/** How long a view that is reopened can hear what became of its ticket. */
export const TICKET_LIFE_MS = 86_400_000;
/** Longer, for a process whose clock is behind. */
const MEMORY_MS = TICKET_LIFE_MS + APPROVAL_LIFE_MS;
/** A turn outlasts the tickets that could claim it, and the counter of turns outlasts each turn. */
const TURN_MS = 2 * APPROVAL_LIFE_MS;
const MAX_TURNS = 100;
const MAX_USES = 50_000;

export interface Ticket {
  id: string;
  issuedAt: number;
  /** Of the tool, the arguments and the caller. */
  digest: string;
  /** Only a view's has one. With a store, it is its place among the questions and approvals of that digest. */
  turn?: number;
}

export interface TicketUse {
  issuedAt: number;
  /** Only for a view's ticket that let its call run. */
  ranAt?: number;
  /** A yes is `lost` if the store then fails. With `twin`, the rest is about the call that ran in its place. */
  answer: 'yes' | 'no' | 'late' | 'lost' | 'twin';
  hasEnded?: boolean | undefined;
  verdict?: Verdict | undefined;
}

/** Must be told how the call ended, since a second copy of the request is told of it. It never rejects. */
export type Settle = (verdict: Verdict | undefined) => Promise<void>;

export interface Ledger {
  /** For a view's ticket: its turn, and whether that call has run lately. `maybe` is for a store that only counts. */
  open(name: string, digest: string): Promise<{ turn: number; earlier: TicketUse | 'maybe' | undefined }>;
  /** It throws the refusal unless the ticket lets the call run. One that was issued by `voidUpTo` lets nothing run. */
  take(name: string, ticket: Ticket, isApproved: boolean, voidUpTo?: number): Promise<Settle>;
  /** What is known to have become of a view's ticket, or of its twin. It takes nothing. */
  find(ticket: Ticket): Promise<TicketUse | undefined>;
}

export function createLedger(store: Store | undefined, maxUses = MAX_USES): Ledger {
  /** By a ticket's id, and by a digest for its latest run. */
  const uses = new Map<string, TicketUse>();
  let forgottenUpTo = 0;

  /** The first to be used come first. */
  function note(key: string, use: TicketUse): void {
    uses.delete(key);
    for (const [oldest, { issuedAt, ranAt }] of uses) {
      if (uses.size < maxUses && Date.now() - issuedAt <= MEMORY_MS) break;
      forgottenUpTo = Math.max(forgottenUpTo, ranAt ?? issuedAt);
      uses.delete(oldest);
    }
    uses.set(key, use);
  }

  /** No decision to run rests on what is shared, so a failure costs only a less exact answer. */
  async function share(keys: string[], use: TicketUse): Promise<void> {
    if (!store) return;
    const kept = keys.map((key) => keepIn(store, `use:${key}`, JSON.stringify(use), MEMORY_MS));
    await Promise.all(kept).catch((error) => log(`The \`store\` failed to keep a verdict: ${messageOf(error)}`));
  }

  async function recall(key: string): Promise<TicketUse | undefined> {
    const shared = store && readFrom(store, `use:${key}`).then((text) => (text ? JSON.parse(text) : undefined));
    return (await shared?.catch(() => undefined)) ?? uses.get(key);
  }

  async function open(name: string, digest: string): ReturnType<Ledger['open']> {
    const turn = await (store ? nextTurn(store, digest) : Promise.resolve(0)).catch((error) => {
      log(`The \`store\` failed, so the person was not asked: ${messageOf(error)}`);
      throw untracked(name);
    });
    const run = await recall(digest);
    if (Date.now() - (run?.ranAt ?? 0) <= TURN_MS) return { turn, earlier: run };
    return { turn, earlier: turn > 1 && !store?.get ? 'maybe' : undefined };
  }

  async function take(name: string, ticket: Ticket, isApproved: boolean, voidUpTo = 0): Promise<Settle> {
    const { id, issuedAt, digest, turn } = ticket;
    const isOfView = turn !== undefined;
    // Nothing is awaited until the use is noted, so of two copies that arrive together only one finds the ticket unused.
    const earlier = uses.get(id);
    if (earlier) throw usedTicket(name, earlier.hasEnded ? earlier : ((await recall(id)) ?? earlier));
    if (issuedAt <= (isOfView ? forgottenUpTo : Math.max(forgottenUpTo, voidUpTo)))
      throw isApproved || isOfView ? unusableTicket(name) : declined(name);
    const isLate = isOfView && (issuedAt <= voidUpTo || Date.now() - issuedAt > APPROVAL_LIFE_MS);
    const use: TicketUse = { issuedAt, answer: !isApproved ? 'no' : isLate ? 'late' : 'yes' };
    note(id, use);

    const count = await (store ? countIn(store, `ticket:${id}`, MEMORY_MS) : Promise.resolve(1)).catch((error) => {
      log(`The \`store\` failed, so a confirmation was not taken: ${messageOf(error)}`);
      // A form's no stands. Any other answer may come again, and the store then tells whether it was counted.
      if (!isApproved && !isOfView) throw declined(name);
      uses.delete(id);
      throw uncheckedTicket(name);
    });
    if (count > 1) {
      // The answer that counts is the first, which another process got, and which may have been a yes.
      use.answer = 'yes';
      throw usedTicket(name, (await recall(id)) ?? use);
    }

    if (isOfView)
      await meetTwins(ticket, turn, use).catch((error) => {
        log(`The \`store\` failed, so a confirmation was not taken: ${messageOf(error)}`);
        use.answer = 'lost';
      });
    if (use.answer !== 'yes') {
      await share([id], use);
      throw usedTicket(name, use);
    }
    return (verdict) => share(isOfView ? [id, digest] : [id], Object.assign(use, { hasEnded: true, verdict }));
  }

  /** Any answer hears of a twin that has run. A yes that has none becomes the run that its own twins hear of. */
  async function meetTwins({ digest, issuedAt }: Ticket, turn: number, use: TicketUse): Promise<void> {
    const isFirst = store && use.answer === 'yes' ? await claimTurns(store, digest, turn) : undefined;
    // With no store, nothing is awaited until the run is noted.
    const run = isFirst ? undefined : store ? await recall(digest) : uses.get(digest);
    const twin = (run?.ranAt ?? 0) >= issuedAt ? run : undefined;
    if (twin || isFirst === false)
      Object.assign(use, { answer: 'twin', hasEnded: twin?.hasEnded, verdict: twin?.verdict });
    if (use.answer !== 'yes') return;
    use.ranAt = Date.now();
    note(digest, use);
    await share([digest], use);
  }

  async function find({ id, digest, issuedAt }: Ticket): Promise<TicketUse | undefined> {
    const [own, run] = await Promise.all([recall(id), recall(digest)]);
    return own ?? (run?.ranAt && run.ranAt >= issuedAt ? { ...run, answer: 'twin' } : undefined);
  }

  return { open, take, find };
}

function nextTurn(store: Store, digest: string): Promise<number> {
  return countIn(store, `turns:${digest}`, 2 * TURN_MS);
}

/**
 * An approval claims each turn from its question's to its own. Twins have a turn in common, which only one can get.
 * It stops at the first that is taken, so that it spoils none of a later question's.
 */
async function claimTurns(store: Store, digest: string, first: number): Promise<boolean> {
  const own = await nextTurn(store, digest);
  if (own <= first || own - first > MAX_TURNS)
    throw new Error('it has lost the count of a call, or has too many of it');
  for (let turn = first; turn < own; turn++) {
    if ((await countIn(store, `turn:${digest}:${turn}`, TURN_MS)) > 1) return false;
  }
  return true;
}
