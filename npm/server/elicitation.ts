// The question that the person is asked before a call, and what counts as their yes.
import type { ElicitRequest, McpServer, ServerContext } from '@modelcontextprotocol/server';
import type { Proposal } from '../runtime/call/index.js';
import { type Caller, callerKey } from '../runtime/operation/index.js';
import { clip, isObject, valueAt } from '../support/index.js';

export const QUESTION_LIFE_MS = 600_000;
/** Some clients accept a form with no fields unasked, and some accept with no content. Neither is a person's yes. */
const APPROVAL_FIELD = 'approve';
const MAX_WORDS_LENGTH = 1000;

export type Form = ElicitRequest;

/** Puts a question while its call waits, and gives the client's answer. It rejects with a refusal. */
export type Ask = (name: string, form: Form, server: McpServer['server'], request: ServerContext) => Promise<unknown>;

export function takesForms(capabilities: unknown): boolean {
  const elicitation = valueAt(capabilities, ['elicitation']);
  // An empty capability means forms.
  return isObject(elicitation) && (elicitation.form !== undefined || elicitation.url === undefined);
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
