// Which calls the person must approve, by a group's `confirm` and the server's.

import { type Api, type CallableTool, reasonIn } from '../runtime/call/index.js';
import { isOperationError, messageOf, OperationError } from '../runtime/errors/index.js';
import type { CheckedCall } from '../runtime/operation/index.js';
import { withDeadline } from '../runtime/transport/index.js';
import { jsonCopy, log, quote } from '../support/index.js';
import type { ConfirmFunction, ConfirmPolicy } from './options.js';

interface Group {
  tools: readonly CallableTool[];
  prefix: string;
  confirm: ConfirmPolicy;
  timeoutMs: number;
}

/** The server's policy names a tool with its prefix, and the group's without. */
export function confirmRules(
  group: Group,
  ofServer: ConfirmPolicy = false,
): Pick<Api, 'mayConfirm' | 'alwaysConfirms' | 'confirms'> {
  const { tools, prefix, confirm, timeoutMs } = group;
  checkConfirmNames(confirm, tools);
  const hasFunction = typeof ofServer === 'function' || typeof confirm === 'function';
  const isCovered = (name: string, mutates: boolean): boolean =>
    covers(confirm, name, mutates) || covers(ofServer, prefix + name, mutates);

  const alwaysAsks: Api['mayConfirm'] = (name, { type }, mutates) =>
    isCovered(name, mutates) ||
    // A free-form mutation could otherwise do, unasked, what another tool asks about.
    (type === 'any' && mutates && (hasFunction || tools.some((other) => isCovered(other.name, true))));

  return {
    mayConfirm: hasFunction ? () => true : alwaysAsks,
    alwaysConfirms: alwaysAsks,
    async confirms(call, access, signal) {
      const name = prefix + call.tool;
      const limits = {
        timeoutMs,
        signals: signal ? [signal] : [],
        timedOut: () => failure(name, `it gave no answer in ${timeoutMs} ms`),
        cancelled: () => new OperationError('cancelled', `${name} was cancelled. Nothing was sent.`),
      };
      const consult = async (policy: ConfirmPolicy, tool: string): Promise<boolean | string> =>
        typeof policy === 'function' && withDeadline(limits, () => decisionOf(policy, { ...call, tool }, name));
      const decisions = [await consult(ofServer, name), await consult(confirm, call.tool)];
      const words = decisions.filter((decision) => typeof decision === 'string');
      if (words.length > 0) return words.join(' ');
      return decisions.includes(true) || alwaysAsks(call.tool, access, call.mutates);
    },
  };
}

async function decisionOf(decide: ConfirmFunction, call: CheckedCall, name: string): Promise<boolean | string> {
  let decision: unknown;
  try {
    decision = await decide({ ...call, args: jsonCopy(call.args) });
  } catch (error) {
    const reason = reasonIn(error, call.caller);
    if (!reason) throw failure(name, messageOf(error));
    const words = isOperationError(error) ? reason : quote(reason);
    throw new OperationError('denied', `${name} was refused, so nothing was done: ${words}`);
  }
  if (typeof decision === 'boolean' || typeof decision === 'string') return decision;
  // A forgotten `return` must not let every call pass unasked.
  throw failure(name, 'it must give true, false or the words of a question');
}

function failure(name: string, reason: string): OperationError {
  log(`The \`confirm\` function failed for ${name}: ${reason}`);
  const what = `${name} was refused by the server's \`confirm\` function, so nothing was done.`;
  return new OperationError('denied', `${what} The server's log says why.`);
}

export function declined(name: string): OperationError {
  const what = `The person did not confirm ${name}, so nothing was done.`;
  return new OperationError('denied', `${what} Do not call it again unless they ask.`);
}

function covers(confirm: ConfirmPolicy, name: string, mutates: boolean): boolean {
  return typeof confirm === 'object' ? confirm.includes(name) : confirm === true && mutates;
}

/** A misspelt name would let its tool run unconfirmed. */
export function checkConfirmNames(confirm: ConfirmPolicy, tools: readonly { name: string }[]): void {
  if (typeof confirm !== 'object') return;
  const unknown = confirm.filter((name) => !tools.some((tool) => tool.name === name));
  if (unknown.length > 0) throw new TypeError(`\`confirm\` names ${unknown.join(', ')}, but there is no such tool.`);
}
