// The question that the person is asked, and how a request can carry it and its answer.
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type InputResponseView,
  inputRequired,
  inputResponse,
  type McpServer,
  type ServerContext,
} from '@modelcontextprotocol/server';
import type { Proposal } from '../../../runtime/call/index.js';
import { type Caller, callerKey } from '../../../runtime/operation/index.js';
import { clip, valueAt } from '../../../support/index.js';

export const QUESTION_KEY = 'confirm';
export const QUESTION_LIFE_MS = 600_000;
/** Some clients accept a form with no fields unasked, and some accept with no content. Neither is a person's yes. */
const APPROVAL_FIELD = 'approve';
const MAX_WORDS_LENGTH = 1000;

export type Form = ReturnType<typeof inputRequired.elicit>;

/** Puts a question while its call waits, and gives the client's answer. It rejects with a refusal. */
export type Ask = (name: string, form: Form, server: McpServer['server'], request: ServerContext) => Promise<unknown>;

/** The state of the exchange with the person, as one request shows it. */
export interface Dialog {
  /** Whether the client would repeat the call with the answer to a question. */
  canAsk: boolean;
  /** For a client that cannot, but answers while the call waits. */
  askNow: ((name: string, form: Form) => Promise<unknown>) | undefined;
  answer: InputResponseView;
  ticket: unknown;
  request: ServerContext;
}

export function dialogOf(server: McpServer['server'], request: ServerContext, ask?: Ask): Dialog {
  const { envelope, inputResponses, requestState } = request.mcpReq;
  // 2026 clients declare capabilities on each request. Older ones do so once, which only stdio keeps.
  const declared = envelope as Record<string, ClientCapabilities | undefined> | undefined;
  return {
    canAsk: takesForms(declared?.[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities()),
    askNow: ask && ((name, form) => ask(name, form, server, request)),
    answer: inputResponse(inputResponses, QUESTION_KEY),
    ticket: requestState(),
    request,
  };
}

export function takesForms({ elicitation }: ClientCapabilities = {}): boolean {
  // An empty capability means forms.
  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
}

/** The team's words come first, and never in place of the tool and its arguments. */
export function formOf({ name, args, words }: Proposal): Form {
  // They may quote an argument, which must not pass for the lines below, or push them out of sight.
  const preface = words?.trim() ? `${clip(words.trim().replace(/[\s\p{Cc}]+/gu, ' '), MAX_WORDS_LENGTH)}\n\n` : '';
  const message = showInvisible(
    `${preface}Allow ${name} to run with these arguments?\n${JSON.stringify(args, null, 2)}`,
  );
  // With no default, which a client could fill in by itself.
  const properties = { [APPROVAL_FIELD]: { type: 'boolean', title: `Run ${name}` } } as const;
  const requestedSchema = { type: 'object' as const, properties, required: [APPROVAL_FIELD] };
  return inputRequired.elicit({ message, requestedSchema });
}

/** Characters that hide or reorder text would let the person approve something other than what they read. */
function showInvisible(text: string): string {
  return text.replace(/[\p{Cf}\p{Zl}\p{Zp}\x7f-\x9f]/gu, (found) => `\\u{${found.codePointAt(0)?.toString(16)}}`);
}

export function isApproval(answer: unknown): boolean {
  return valueAt(answer, ['action']) === 'accept' && valueAt(answer, ['content', APPROVAL_FIELD]) === true;
}

/** Who may answer a question: its caller, in the same client. */
export function personKey(caller: Caller): string {
  return JSON.stringify([callerKey(caller), caller.clientId]);
}
