// Why a handler's mutation or result is turned away, worded for the model that reads it.
import { STILL_RUNNING, tellVerdict } from '../../runtime/errors/index.js';
import { type Operation, OperationError, type Problem } from '../../runtime/index.js';

export function undeclaredMutation(name: string, { toolName }: Operation): OperationError {
  return new OperationError(
    'denied',
    `${name} may not send the mutation ${toolName}, so it was not sent. The server's owner must declare ` +
      `\`mutates: true\` in its defineTool.`,
  );
}

export function unconfirmedMutation(name: string, { toolName }: Operation): OperationError {
  return new OperationError(
    'denied',
    `The mutation ${toolName} needs the person's confirmation, so ${name} did not send it. The server's owner must ` +
      `add ${name} to \`confirm\`, or have its function ask about this call.`,
  );
}

export function invalidResult(name: string, mutates: boolean, [first]: Problem[]): OperationError {
  const fault = first ? `\n- ${first.path.map(String).join('.') || 'result'}: ${first.message}` : '';
  const caution = mutates ? `\n${tellVerdict('unknown')}` : '';
  return new OperationError('result', `The result of ${name} does not match what it declares:${fault}${caution}`);
}

export function handlerTimedOut(name: string, mutates: boolean, timeoutMs: number): OperationError {
  const advice = mutates ? STILL_RUNNING : 'Ask for less, or try again later.';
  return new OperationError('timeout', `${name} timed out after ${timeoutMs} ms. ${advice}`);
}

export function handlerCancelled(name: string, mutates: boolean): OperationError {
  return new OperationError('cancelled', `${name} was cancelled.${mutates ? ` ${STILL_RUNNING}` : ''}`);
}
