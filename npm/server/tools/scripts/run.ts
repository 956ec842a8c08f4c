// One run of a script: a door onto `runTool` for each call that it makes.
import { runTool, type ToolCall } from '../../../runtime/call/index.js';
import { messageOf } from '../../../runtime/errors/index.js';
import { OperationError, type ResultData } from '../../../runtime/index.js';
import { ownerKey } from '../../../runtime/operation/index.js';
import { type Done, done, VIEW_DATA_KEY } from '../../../runtime/result/index.js';
import { asPlain } from '../../../runtime/shape/index.js';
import { withDeadline } from '../../../runtime/transport/index.js';
import type { Call, Ending, Reply } from '../../../sandbox/index.js';
import { byteLength, clip, createBudget, LightSignal, quote, wellFormedJson } from '../../../support/index.js';
import type { Row } from '../table.js';
import { resultTooLarge, scriptFailed, scriptTimedOut, tooManyScripts, unhandledNote } from './faults.js';
import { LIMITS } from './limits.js';
import { type LongNumbers, longNumberNotes, readLongNumbers } from './long-numbers.js';
import { namesInReach, reach } from './reach.js';
import { tellShown } from './shown.js';
import { runInSandbox } from './thread.js';

export type RunScript = (code: string, visible: readonly Row[], call: ToolCall) => Promise<Done>;

/** What the server has seen of a script. */
interface Tally extends LongNumbers {
  /** How long it waited for a place, once it has one. */
  waitedMs?: number;
  calls: number;
  partial: number;
  failed: number;
  firstFailure?: string;
}

const MAX_FAILURE_LENGTH = 200;

/** `file` is the sandbox's. */
export function createRunScript(file: string, rows: readonly Row[]): RunScript {
  // A script may mix the data of several APIs, so the smallest of their limits holds.
  const maxResultBytes = Math.min(...new Set(rows.map(({ api }) => api.maxResultBytes)));
  const budget = createBudget({ places: LIMITS.scriptsAtOnce, waiting: LIMITS.scriptsWaiting, bytes: 0 });

  return async (code, visible, { caller, signals, trace, hasViews = false }) => {
    // The calls that a script leaves running end with it, however it ends.
    const ended = new LightSignal();
    const tally: Tally = { calls: 0, partial: 0, failed: 0 };

    async function answer({ id, name, args }: Call): Promise<Reply> {
      tally.calls++;
      try {
        const { api, tool } = reach(visible, name);
        const { send, withNumbers } = readLongNumbers(api, tally);
        const forScript = {
          ...api,
          send,
          attachesFiles: false,
          allowsMutation: () => false,
          maxResultBytes: Number.POSITIVE_INFINITY,
        };
        const context = { caller, signal: ended, trace };
        const result = await runTool(forScript, tool, asPlain(tool, JSON.parse(args)), context);
        if (result.kind === 'failed') throw result.error;
        if (result.errors?.length) tally.partial++;
        return { id, isError: false, text: withNumbers(result.json ?? JSON.stringify(result.content?.[0]?.text)) };
      } catch (error) {
        const text = messageOf(error);
        if (!ended.aborted) {
          tally.failed++;
          tally.firstFailure ??= text;
        }
        return { id, isError: true, text };
      }
    }

    const cancelled = (): Error => new OperationError('cancelled', 'The script was cancelled.');
    const deadline = { timeoutMs: LIMITS.timeMs, signals, timedOut: () => scriptTimedOut(tally), cancelled };
    const ending = await withDeadline(deadline, async ({ signal, endsAt }) => {
      const lease = budget(ownerKey(caller), endsAt);
      if (!lease) throw tooManyScripts();
      try {
        await lease.enter(signal);
        const leftMs = endsAt - performance.now();
        if (leftMs <= 0) throw tooManyScripts();
        tally.waitedMs = LIMITS.timeMs - leftMs;
        return await runInSandbox(file, { code, toolNames: namesInReach(visible), limits: LIMITS }, signal, answer);
      } finally {
        lease.end();
      }
    }).finally(() => ended.abort());

    const output = done(outputOf(ending, code, tally, maxResultBytes, hasViews));
    if (!hasViews || ending.shown.length === 0) return output;
    const shown = JSON.parse(wellFormedJson(JSON.stringify(ending.shown)));
    return { ...output, meta: { [VIEW_DATA_KEY]: { shown } } };
  };
}

function outputOf(ending: Ending, code: string, tally: Tally, maxBytes: number, hasViews: boolean): ResultData {
  const { partial, failed, firstFailure = '' } = tally;
  const { result, fault, missingKeys, unhandled, unfinished } = ending;
  const logs = clip(ending.logs.trimEnd(), LIMITS.textLength);
  const misread = missingKeys && `It read keys that the data does not have: ${quote(missingKeys)}.`;
  const lost = unhandled && unhandledNote(unhandled, code);
  const numbers = longNumberNotes(tally, result);
  if (fault) throw scriptFailed(fault, code, [lost, misread, ...numbers, logs && `It logged:\n${logs}`]);

  const shown = ending.shown.length > 0 && tellShown(ending.shown, hasViews);
  const note = [
    result === undefined && !shown && 'The script returned nothing. It gives its answer with `return`.',
    lost,
    misread,
    ...numbers,
    unfinished > 0 && `It returned before ${unfinished} of its calls had ended. Await each one: forEach does not wait.`,
    partial > 0 && `${partial} of its calls gave partial data, with the reasons under __errors.`,
    failed > 0 && `${failed} of its calls failed, the first with: ${clip(firstFailure, MAX_FAILURE_LENGTH)}`,
  ].filter(Boolean);
  const rest = { ...(shown && { shown }), ...(note.length > 0 && { note: note.join(' ') }), ...(logs && { logs }) };
  // Measured as text, so that a result that is far too large is never parsed.
  const bytes = byteLength(result ?? 'null') + byteLength(JSON.stringify({ result: 0, ...rest })) - 1;
  if (bytes > maxBytes) throw resultTooLarge(bytes, maxBytes);
  return { result: JSON.parse(result ?? 'null'), ...rest };
}
