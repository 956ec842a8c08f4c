// Why a script failed, and what to change, worded for the model that wrote it.
import { OperationError } from '../../../runtime/index.js';
import type { Fault } from '../../../sandbox/index.js';
import { clip } from '../../../support/index.js';
import { LIMITS } from './limits.js';

const MAX_LINE_LENGTH = 160;

const ENDLESS = 'Look for a loop that never ends.';
const TRY_AGAIN = 'Try again in 10 s, or call the tools directly.';
const FEWER_CALLS = 'Ask for larger pages, filter in the arguments, or split the work between scripts.';

/** For what QuickJS says of the mistakes that models make most. */
const ADVICE: [RegExp, string][] = [
  [/of (undefined|null)|not iterable/, 'Check the keys with describe_script_tools, and that each call has `await`.'],
  [/is not defined|could not load module/, 'A script has only standard JavaScript, without Intl, and `tools`.'],
  [/stack overflow|call stack/i, 'Look for endless recursion, or use a loop.'],
];

export function scriptFailed(fault: Fault, code: string, clues: (string | undefined)[]): Error {
  const what = `The script failed${placeOf(fault, code)}: ${reasonOf(fault)}`;
  return new Error([what, ...clues].filter(Boolean).join('\n'));
}

export function unhandledNote(fault: Fault, code: string): string {
  const said = clip(fault.message ?? '', MAX_LINE_LENGTH).replace(/\.$/, '');
  return `Async code that nothing awaited failed${placeOf(fault, code)}: ${said}.`;
}

function placeOf(fault: Fault, code: string): string {
  const lines = code.split(/\r?\n/);
  // A bracket that was left open shows on the line after the last.
  const line = fault.line && Math.min(fault.line, lines.length);
  return line ? ` at line ${line}, \`${clip(lines[line - 1]?.trim() ?? '', MAX_LINE_LENGTH)}\`` : '';
}

function reasonOf({ kind, message = '' }: Fault): string {
  const said = clip(message, LIMITS.textLength);
  switch (kind) {
    case 'syntax':
      return `${said}\nIt did not run. Give the body of an async function, with no import or export.`;
    case 'thrown':
      return [said, ADVICE.find(([sign]) => sign.test(said))?.[1]].filter(Boolean).join('\n');
    case 'stalled':
      return 'it awaits a promise that nothing can settle. Only calls of `tools` can be waited for.';
    case 'computing':
      return `it computed for over ${LIMITS.computingMs / 1000} s. ${ENDLESS}`;
    case 'memory':
      return `it needs over ${LIMITS.memoryBytes / 2 ** 20} MB of memory. Add up each page as it comes, and keep no records.`;
    case 'calls':
      return `it made over ${LIMITS.calls} calls. ${ENDLESS} ${FEWER_CALLS}`;
  }
}

/** Without `waitedMs`, it never got a place. */
export function scriptTimedOut({ calls, waitedMs }: { calls: number; waitedMs?: number }): OperationError {
  if (waitedMs === undefined) return tooManyScripts();
  if (waitedMs > LIMITS.timeMs / 3) {
    const waited = `it waited ${Math.round(waitedMs / 1000)} s of its ${LIMITS.timeMs / 1000} s for other scripts`;
    return new OperationError('busy', `The script was stopped: ${waited}. ${TRY_AGAIN}`);
  }
  const what = `The script was stopped after ${LIMITS.timeMs / 1000} s and ${calls} calls. ${ENDLESS}`;
  return new OperationError('timeout', `${what} Promise.all runs ${LIMITS.callsAtOnce} calls at once. ${FEWER_CALLS}`);
}

export function tooManyScripts(): OperationError {
  const what = `The script was not run: the server runs ${LIMITS.scriptsAtOnce} at once, and others came first.`;
  return new OperationError('busy', `${what} ${TRY_AGAIN}`);
}

export function resultTooLarge(bytes: number, maxBytes: number): OperationError {
  const what = `The script's result has ${bytes} bytes, and the limit is ${maxBytes}.`;
  return new OperationError('size', `${what} Filter, count or add up in the script, and return only the answer.`);
}
