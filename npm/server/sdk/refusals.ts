// Why a call that needs confirmation did not run, worded for the model that reads it.
import { OperationError, tellVerdict } from '../../runtime/errors/index.js';
import { declined } from '../../toolset/index.js';
import type { TicketUse } from './ledger.js';

export function cannotAsk(name: string): OperationError {
  return denied(
    `${name} needs the person's confirmation, and this client cannot ask for it, so nothing was done. It takes ` +
      'a client with MCP elicitation.',
  );
}

const IF_SENT_BEFORE = 'If it was sent before, the change may have been applied then: check that first.';

/** It may have been used before it expired, before a restart, or at another process. */
export function unusableTicket(name: string): OperationError {
  return denied(
    `The confirmation has expired or is not for this call of ${name}, so this request was not run. ${IF_SENT_BEFORE} ` +
      "If this repeats, the server's owner should give all its processes one `confirmSecret` and one `store`.",
  );
}

export function uncheckedTicket(name: string): OperationError {
  const what = `The server could not check that this confirmation of ${name} is unused, so this request was not run.`;
  return new OperationError('busy', `${what} ${IF_SENT_BEFORE} Otherwise try again in a few seconds.`);
}

export function usedTicket(name: string, { isApproved, hasEnded, verdict }: TicketUse): OperationError {
  if (!isApproved) return declined(name);
  const copy = `This confirmed call of ${name} arrived twice, and runs only once.`;
  if (hasEnded) return denied(`${copy} It has already ended.${verdict ? ` ${tellVerdict(verdict)}` : ''}`);
  const elsewhere = 'It may still be running, here or in another process, and may have been applied.';
  return denied(`${copy} ${elsewhere} Do not repeat it: check its effect.`);
}

function denied(reason: string): OperationError {
  return new OperationError('denied', reason);
}
