// The question that the person is asked before a call, and what counts as their yes.
import type { ElicitRequest, McpServer, ServerContext } from '@modelcontextprotocol/server';
import type { CallableTool, Proposal } from '../runtime/call/index.js';
import type { Variables } from '../runtime/index.js';
import { type Caller, callerKey } from '../runtime/operation/index.js';
import { clip, isObject, valueAt } from '../support/index.js';
import { hasViews } from './views/index.js';

/** A view gives the person's answer through it. */
export const ANSWER_TOOL = 'answer_approval';
/** A view calls it unasked, so it is a tool of its own: a host may ask the person before one that writes. */
export const RECALL_TOOL = 'recall_approval';
export const QUESTION_LIFE_MS = 600_000;
/** Some clients accept a form with no fields unasked, and some accept with no content. Neither is a person's yes. */
const APPROVAL_FIELD = 'approve';
const MAX_WORDS_LENGTH = 1000;

/** Ends the session id of a 2025 client that has forms. One that adds it falsely gets a question that it cannot answer. */
export const FORMS_SESSION_MARK = '.forms';

/** How a client can reach its person. */
export interface Abilities {
  views: boolean;
  forms: boolean;
}

export type Form = ElicitRequest;

/** Puts a question while its call waits, and gives the client's answer. It rejects with a refusal. */
export type Ask = (name: string, form: Form, server: McpServer['server'], request: ServerContext) => Promise<unknown>;

export function takesForms(capabilities: unknown): boolean {
  const elicitation = valueAt(capabilities, ['elicitation']);
  // An empty capability means forms.
  return isObject(elicitation) && (elicitation.form !== undefined || elicitation.url === undefined);
}

export function sessionTakesForms({ headers }: Caller): boolean {
  return headers?.get('mcp-session-id')?.endsWith(FORMS_SESSION_MARK) ?? false;
}

/** `declared` is the client's capabilities, where its request or its connection has them. */
export function abilitiesOf(caller: Caller, declared: unknown): Abilities {
  return { views: hasViews({ caller }, declared), forms: declared ? takesForms(declared) : sessionTakesForms(caller) };
}

/**
 * How the person is asked about a call. A view comes first, since a client may declare elicitation and never show it.
 * But a view that the team registered itself may not draw approvals. A client's own prompt is for writes alone.
 */
export function wayToAsk(
  { tool, mutates }: { tool: CallableTool; mutates: boolean },
  { views, forms }: Abilities,
  trustClientPrompt: boolean,
): 'view' | 'form' | 'client-prompt' | undefined {
  if (views && !(forms && valueAt(tool.config._meta, ['ui']))) return 'view';
  if (forms) return 'form';
  return trustClientPrompt && mutates ? 'client-prompt' : undefined;
}

/** What a view sent to `answer_approval`. None of it has been verified. */
export interface ViewAnswer {
  signed: string;
  /** The arguments as the model gave them, in JSON. */
  given: string;
  /** The arguments as the person read them. */
  shown: Variables;
  approve: boolean;
}

/** What a view sent to `recall_approval`. */
export type ViewRecall = Pick<ViewAnswer, 'signed' | 'shown'> & { tool: string };

/** A ticket carries the model's own arguments, since those that a person reads cannot always be read again. */
export function joinTicket({ signed, given }: Pick<ViewAnswer, 'signed' | 'given'>): string {
  return `${signed} ${given}`;
}

/** The team's words may quote an argument, which must not pass for the lines below them, or push those out of sight. */
export function wordsOf({ words = '' }: Proposal): string {
  return showInvisible(clip(words.trim().replace(/[\s\p{Cc}]+/gu, ' '), MAX_WORDS_LENGTH));
}

/** The team's words come first, and never in place of the tool and its arguments. */
export function formOf(proposal: Proposal): Form {
  const { name, args } = proposal;
  const question = showInvisible(`Allow ${name} to run with these arguments?\n${JSON.stringify(args, null, 2)}`);
  const message = [wordsOf(proposal), question].filter(Boolean).join('\n\n');
  // With no default, which a client could fill in by itself.
  const properties = { [APPROVAL_FIELD]: { type: 'boolean', title: `Run ${name}` } } as const;
  const requestedSchema = { type: 'object' as const, properties, required: [APPROVAL_FIELD] };
  return { method: 'elicitation/create', params: { mode: 'form', message, requestedSchema } };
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
