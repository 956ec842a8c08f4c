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
import type { Caller } from '../../runtime/index.js';
import { once } from '../../runtime/module/lazy.js';
import { sha256 } from '../../runtime/text.js';

const QUESTION_KEY = 'confirm';
const TICKET_LIFE_SECONDS = 600;
const MIN_SECRET_BYTES = 32;

/** The state of the exchange with the person, as one request shows it. */
export interface Dialog {
  canAsk: boolean;
  answer: InputResponseView;
  ticket: unknown;
  request: ServerContext;
}

export interface Proposal {
  name: string;
  args: Record<string, unknown>;
  caller: Caller | undefined;
}

export type Verdict =
  { kind: 'approved' } | { kind: 'ask'; question: InputRequiredResult } | { kind: 'refused'; reason: string };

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

export function createConfirmer(
  secret: string | Uint8Array | undefined,
): (proposal: Proposal, dialog: Dialog) => Promise<Verdict> {
  const key = typeof secret === 'string' ? new TextEncoder().encode(secret) : secret;
  if (key && key.length < MIN_SECRET_BYTES) {
    throw new TypeError(`\`confirmSecret\` must have at least ${MIN_SECRET_BYTES} bytes.`);
  }
  // Made on first use, since workerd gives no random bytes while a module loads.
  const codec = once(() =>
    createRequestStateCodec<Ticket>({
      key: key ?? crypto.getRandomValues(new Uint8Array(MIN_SECRET_BYTES)),
      ttlSeconds: TICKET_LIFE_SECONDS,
    }),
  );
  const spend = createLedger();

  return async (proposal, { canAsk, answer, ticket, request }) => {
    const { name } = proposal;
    if (!canAsk) {
      return refused(
        `${name} needs the person's confirmation, and this client cannot ask for it, so nothing was done. It takes ` +
          'a client with MCP elicitation, on stdio or on protocol 2026-07-28.',
      );
    }
    const digest = await digestOf(proposal);
    if (answer.kind !== 'elicit' || typeof ticket !== 'string') {
      return { kind: 'ask', question: question(proposal, await codec().mint({ id: crypto.randomUUID(), digest })) };
    }

    const signed = await codec()
      .verify(ticket, request)
      .catch(() => undefined);
    if (signed?.digest !== digest || !spend(signed.id)) {
      return refused(
        `The confirmation is not for this call of ${name}, or is used or expired, so nothing was done. Call it ` +
          "again. If this repeats, the server's owner should give all its processes one `confirmSecret`.",
      );
    }
    return answer.action === 'accept'
      ? { kind: 'approved' }
      : refused(`The person did not confirm ${name}, so nothing was done. Do not call it again unless they ask.`);
  };
}

function refused(reason: string): Verdict {
  return { kind: 'refused', reason };
}

function question({ name, args }: Proposal, requestState: string): InputRequiredResult {
  const message = `Allow ${name} to run with these arguments?\n${showInvisible(JSON.stringify(args, null, 2))}`;
  const form = inputRequired.elicit({ message, requestedSchema: { type: 'object', properties: {} } });
  return inputRequired({ inputRequests: { [QUESTION_KEY]: form }, requestState });
}

/** Characters that hide or reorder text would let the person approve something other than what they read. */
function showInvisible(text: string): string {
  return text.replace(/[\p{Cf}\p{Zl}\p{Zp}\x7f-\x9f]/gu, (found) => `\\u{${found.codePointAt(0)?.toString(16)}}`);
}

function digestOf({ name, args, caller }: Proposal): Promise<string> {
  // The subject outlasts a token that is renewed while the person decides, but not every token has one.
  return sha256(JSON.stringify([name, args, caller?.claims?.sub ?? caller?.token, caller?.clientId]));
}

/** Gives a function that is true the first time it sees a ticket. It forgets those that have expired anyway. */
function createLedger(): (id: string) => boolean {
  const spentAt = new Map<string, number>();
  return (id) => {
    const now = Date.now();
    for (const [old, time] of spentAt) {
      if (now - time <= (TICKET_LIFE_SECONDS + 1) * 1000) break;
      spentAt.delete(old);
    }
    if (spentAt.has(id)) return false;
    spentAt.set(id, now);
    return true;
  };
}
