// Asks the person before a call. The client repeats the call with the answer, and with a ticket that we signed, which
// ties the answer to the tool, the arguments and the caller that the question was about.
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  createRequestStateCodec,
  type InputRequiredResult,
  type InputResponseView,
  inputRequired,
  inputResponse,
  type McpServer,
  type ServerContext,
} from '@modelcontextprotocol/server';
import type { Proposal } from '../../runtime/call/index.js';
import { OperationError } from '../../runtime/index.js';
import { once, sha256 } from '../../runtime/support/index.js';
import { MIN_SECRET_BYTES } from '../options.js';

const QUESTION_KEY = 'confirm';
/** Some clients accept a form with no fields unasked, and some accept with no content. Neither is a person's yes. */
const APPROVAL_FIELD = 'approve';
const TICKET_LIFE_SECONDS = 600;

/** The state of the exchange with the person, as one request shows it. */
export interface Dialog {
  canAsk: boolean;
  answer: InputResponseView;
  ticket: unknown;
  request: ServerContext;
}

/** What became of the call that a ticket was answered for. */
type Fate = 'declined' | 'running' | 'succeeded' | 'failed';

/** Its `fate` must be set when the call ends, since a second copy of the request is told of it. */
export interface TicketUse {
  time: number;
  fate: Fate;
}

interface Ticket {
  id: string;
  digest: string;
}

export function dialogOf(server: McpServer['server'], request: ServerContext): Dialog {
  const { envelope, inputResponses, requestState } = request.mcpReq;
  // 2026 clients declare capabilities on each request. Older ones do so once, which stateless HTTP does not keep.
  const declared = envelope as Record<string, ClientCapabilities | undefined> | undefined;
  const { elicitation } = declared?.[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities() ?? {};
  return {
    // An empty capability means forms.
    canAsk: elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined),
    answer: inputResponse(inputResponses, QUESTION_KEY),
    ticket: requestState(),
    request,
  };
}

/** The question to ask, or the use of the ticket that the person approved. A refusal throws. */
type Redeem = (proposal: Proposal, dialog: Dialog) => Promise<{ question: InputRequiredResult } | { use: TicketUse }>;

export function createConfirmer(key: Uint8Array | undefined): Redeem {
  // Made on first use, since workerd gives no random bytes while a module loads.
  const codec = once(() =>
    createRequestStateCodec<Ticket>({
      key: key ?? crypto.getRandomValues(new Uint8Array(MIN_SECRET_BYTES)),
      ttlSeconds: TICKET_LIFE_SECONDS,
    }),
  );
  const uses = new Map<string, TicketUse>();

  return async (proposal, { canAsk, answer, ticket, request }) => {
    const { name } = proposal;
    const digest = await digestOf(proposal);
    if (answer.kind !== 'elicit' || typeof ticket !== 'string') {
      if (!canAsk) throw refused(cannotAsk(name));
      return { question: question(proposal, await codec().mint({ id: crypto.randomUUID(), digest })) };
    }

    const signed = await codec()
      .verify(ticket, request)
      .catch(() => undefined);
    const isApproved = answer.action === 'accept' && answer.content?.[APPROVAL_FIELD] === true;
    if (signed?.digest !== digest) throw refused(isApproved ? unusableTicket(name) : describeFate(name, 'declined'));

    // Nothing is awaited from here on, so of two copies that arrive together only one finds the ticket unused.
    const earlier = uses.get(signed.id);
    if (earlier) throw refused(describeFate(name, earlier.fate));
    forgetExpired(uses);
    const use: TicketUse = { time: Date.now(), fate: isApproved ? 'running' : 'declined' };
    uses.set(signed.id, use);
    if (!isApproved) throw refused(describeFate(name, 'declined'));
    return { use };
  };
}

function cannotAsk(name: string): string {
  return (
    `${name} needs the person's confirmation, and this client cannot ask for it, so nothing was done. It takes ` +
    'a client with MCP elicitation, on stdio or on protocol 2026-07-28.'
  );
}

/** It may have been used before it expired, before a restart, or at another process. */
function unusableTicket(name: string): string {
  return (
    `The confirmation has expired or is not for this call of ${name}, so this request was not run. If it was sent ` +
    "before, the change may have been applied then: check that first. If this repeats, the server's owner should " +
    'give all its processes one `confirmSecret`.'
  );
}

function describeFate(name: string, fate: Fate): string {
  const copy = `This confirmed call of ${name} arrived twice, and runs only once.`;
  switch (fate) {
    case 'declined':
      return `The person did not confirm ${name}, so nothing was done. Do not call it again unless they ask.`;
    case 'running':
      return `${copy} It is still running, and may have been applied. Do not repeat it: check its effect.`;
    case 'succeeded':
      return `${copy} It already succeeded, so the change was applied. Do not repeat it.`;
    case 'failed':
      return `${copy} It already ended with an error, and may have been applied. Check its effect before going on.`;
  }
}

function refused(reason: string): OperationError {
  return new OperationError('denied', reason);
}

function question({ name, args }: Proposal, requestState: string): InputRequiredResult {
  const message = `Allow ${name} to run with these arguments?\n${showInvisible(JSON.stringify(args, null, 2))}`;
  // With no default, which a client could fill in by itself.
  const properties = { [APPROVAL_FIELD]: { type: 'boolean', title: `Run ${name}` } } as const;
  const requestedSchema = { type: 'object' as const, properties, required: [APPROVAL_FIELD] };
  const form = inputRequired.elicit({ message, requestedSchema });
  return inputRequired({ inputRequests: { [QUESTION_KEY]: form }, requestState });
}

/** Characters that hide or reorder text would let the person approve something other than what they read. */
function showInvisible(text: string): string {
  return text.replace(/[\p{Cf}\p{Zl}\p{Zp}\x7f-\x9f]/gu, (found) => `\\u{${found.codePointAt(0)?.toString(16)}}`);
}

function digestOf({ name, args, caller }: Proposal): Promise<string> {
  // The subject outlasts a token that is renewed while the person decides, but not every token has one.
  return sha256(JSON.stringify([name, args, caller.claims?.sub ?? caller.token, caller.clientId]));
}

/** Their tickets no longer verify. The oldest come first. */
function forgetExpired(uses: Map<string, TicketUse>): void {
  for (const [id, { time }] of uses) {
    if (Date.now() - time <= (TICKET_LIFE_SECONDS + 1) * 1000) return;
    uses.delete(id);
  }
}
