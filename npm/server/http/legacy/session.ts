// A session id tells clients apart. Nothing is stored under it between calls, so any process takes any id.
import type { Caller } from '../../../runtime/operation/index.js';
import { FORMS_SESSION_MARK, takesForms } from '../../elicitation.js';
import { takesViews, VIEWS_SESSION_MARK } from '../../views/index.js';
import type { ResolvedPost } from '../inbound.js';

const SESSION_HEADER = 'mcp-session-id';

export function withSessionId(response: Response, { message }: ResolvedPost): Response {
  if (response.ok && message?.method === 'initialize') {
    const declared = message.params?.capabilities;
    const ending = (takesViews(declared) ? VIEWS_SESSION_MARK : '') + (takesForms(declared) ? FORMS_SESSION_MARK : '');
    response.headers.set(SESSION_HEADER, crypto.randomUUID() + ending);
  }
  return response;
}

export function sessionOf({ headers }: Caller): string | undefined {
  return headers?.get(SESSION_HEADER) ?? undefined;
}
