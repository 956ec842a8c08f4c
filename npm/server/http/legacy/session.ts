// A session id tells clients apart. Nothing is stored under it between calls, so any process takes any id.
import type { Caller } from '../../../runtime/operation/index.js';
import { takesForms } from '../../elicitation.js';
import { takesViews, VIEWS_SESSION_MARK } from '../../views/index.js';
import type { ResolvedPost } from '../inbound.js';

const SESSION_HEADER = 'mcp-session-id';
/** Ends the id of a client that can ask its person. One that adds it falsely gets a question that it cannot answer. */
const TAKES_FORMS = '.forms';

export function withSessionId(response: Response, { message }: ResolvedPost): Response {
  if (response.ok && message?.method === 'initialize') {
    const declared = message.params?.capabilities;
    const ending = (takesViews(declared) ? VIEWS_SESSION_MARK : '') + (takesForms(declared) ? TAKES_FORMS : '');
    response.headers.set(SESSION_HEADER, crypto.randomUUID() + ending);
  }
  return response;
}

export function sessionOf({ headers }: Caller): string | undefined {
  return headers?.get(SESSION_HEADER) ?? undefined;
}

export function sessionTakesForms(caller: Caller): boolean {
  return sessionOf(caller)?.endsWith(TAKES_FORMS) ?? false;
}
