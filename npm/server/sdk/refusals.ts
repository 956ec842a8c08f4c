// Why a call that needs confirmation has not run, worded for the model that reads it.
import { HAPPENED, OperationError, tellVerdict, type Verdict } from '../../runtime/errors/index.js';
import { declined } from '../../toolset/index.js';
import type { TicketUse } from './ledger.js';

export function cannotAsk(name: string): OperationError {
  return denied(
    `${name} needs the person's confirmation, and this client cannot ask for it, so nothing was done. It takes ` +
      'a client with MCP elicitation or MCP Apps.',
  );
}

export function awaitsApproval(name: string, warning: string | undefined): string {
  const what =
    `${name} has not run: it waits for the person's approval, which they are being asked for in a view. Do not call ` +
    'it again, and do not report it as done. Ask them to approve or decline it there. The view then reports the outcome.';
  return warning ? `${what} They are also told: ${warning}` : what;
}

/** For the person, before they approve a call that has run already. */
export function repeatWarning(earlier: TicketUse | 'maybe' | undefined): string | undefined {
  if (earlier === 'maybe') return 'This same call was asked for before. If it ran then, approving runs it again.';
  if (!earlier || earlier.verdict === 'not-run') return undefined;
  const outcome = earlier.verdict ? `, and ${HAPPENED[earlier.verdict]}` : '';
  return `This same call was approved within the last hour${outcome}. Approving runs it again.`;
}

export function untracked(name: string): OperationError {
  const what = `The server could not keep track of an approval of ${name}, so this request was not run.`;
  return new OperationError('busy', `${what} Call it again in a few seconds.`);
}

export const IF_SENT_BEFORE = 'If it was sent before, the change may have been applied then: check that first.';

/** It may have been used before it expired, before a restart, or at another process. */
export function unusableTicket(name: string): OperationError {
  return denied(
    `The confirmation has expired or is not for this call of ${name}, so this request was not run. ${IF_SENT_BEFORE} ` +
      "If this repeats, the server's owner should give all its processes one `confirmSecret` and one `store`.",
    'unknown',
  );
}

export function uncheckedTicket(name: string): OperationError {
  const what = `The server could not check that this confirmation of ${name} is unused, so this request was not run.`;
  return new OperationError('busy', `${what} ${IF_SENT_BEFORE} Otherwise try again in a few seconds.`, {
    verdict: 'unknown',
  });
}

/** Its verdict is that of the call that the ticket, or its twin, let run. */
export function usedTicket(name: string, { answer, hasEnded, verdict }: TicketUse): OperationError {
  if (answer === 'no') return declined(name);
  if (answer === 'lost') return untracked(name);
  if (answer === 'late')
    return denied(
      `The approval of ${name} has expired, so nothing was done. Call it again if the person still wants it.`,
    );
  const copy =
    answer === 'twin'
      ? `The same call of ${name} was approved in another view, and runs only once.`
      : `This confirmed call of ${name} arrived twice, and runs only once.`;
  if (hasEnded) return denied(`${copy} It has already ended.${verdict ? ` ${tellVerdict(verdict)}` : ''}`, verdict);
  const elsewhere = 'It may still be running, here or in another process, and may have been applied.';
  return denied(`${copy} ${elsewhere} Do not repeat it: check its effect.`, 'unknown');
}

/** For the person, in a view that they have reopened. A query that ran has no verdict. */
export function answeredBefore(name: string, use: TicketUse): { text: string; verdict: Verdict | undefined } {
  const text = {
    yes: `${name} was approved earlier.`,
    twin: `The same call of ${name} was approved in another view.`,
    no: `${name} was declined earlier.`,
    late: `${name} was approved after the request had expired.`,
    lost: `${name} was approved, but the server could not keep track of that.`,
  }[use.answer];
  const hasRun = use.answer === 'yes' || use.answer === 'twin';
  return { text, verdict: !hasRun ? 'not-run' : use.hasEnded ? use.verdict : 'unknown' };
}

function denied(reason: string, verdict: Verdict = 'not-run'): OperationError {
  return new OperationError('denied', reason, { verdict });
}
