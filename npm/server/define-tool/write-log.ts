// The mutations that one call of a `defineTool` has sent. A model repeats a call that fails, so a failure names them.
import type { ToolCall } from '../../runtime/call/index.js';
import {
  HAPPENED,
  isOperationError,
  messageOf,
  overallVerdict,
  verdictOfError,
  type Write,
} from '../../runtime/errors/index.js';
import type { Done, DoneWithData, Failed } from '../../runtime/result/index.js';
import { limitText } from '../../support/index.js';

interface Sent extends Write {
  hasEnded: boolean;
  notes?: Done['notes'];
  error?: unknown;
}

export type WriteLog = ReturnType<typeof createWriteLog>;

export function createWriteLog(call: ToolCall, mutates: boolean) {
  const writes: Sent[] = [];

  return {
    /** Passes on the result of a mutation, and notes it. */
    async track(name: string, result: Promise<DoneWithData>): Promise<DoneWithData> {
      const write: Sent = { name, verdict: 'unknown', hasEnded: false };
      writes.push(write);
      try {
        const { verdict, notes } = await result;
        Object.assign(write, { verdict, notes, hasEnded: true });
      } catch (error) {
        Object.assign(write, { verdict: verdictOfError(error), error, hasEnded: true });
      }
      return result;
    },

    /** What a handler returned, with the verdict of its mutations. With none sent, it has written in another way. */
    done(returned: Done): Done {
      if (!mutates) return returned;
      const notes = new Set(writes.flatMap(({ name, notes = [] }) => notes.map((note) => `${name}: ${note}`)));
      return { ...returned, notes: [...notes], verdict: writes.length > 0 ? overallVerdict(writes) : 'applied' };
    },

    /** The tool's failure, with what it had sent and without the data of an operation, which it may mean to keep back. */
    failed(error: unknown, mayStillRun: boolean): Failed {
      const { name, api } = call;
      const note = noteOn(error, writes, name);
      // The runtime's own errors keep to the limit. A handler's may quote a whole response.
      const room = isOperationError(error) ? Number.POSITIVE_INFINITY : Math.max(api.maxResultBytes - note.length, 0);
      const verdict = writes.length > 0 && !mayStillRun ? overallVerdict(writes) : 'unknown';
      const text = limitText(messageOf(error), room) + note;
      return { kind: 'failed', error, text, verdict: mutates ? verdict : undefined };
    },
  };
}

function noteOn(error: unknown, writes: Sent[], toolName: string): string {
  const counts = new Map<string, number>();
  for (const { name, verdict, hasEnded } of writes) {
    if (verdict === 'not-run') continue;
    const line = `${name} ${hasEnded ? '' : 'was still under way, and '}${HAPPENED[verdict]}`;
    counts.set(line, (counts.get(line) ?? 0) + 1);
  }
  // The error of a lone mutation tells its own verdict.
  const isTold = writes.length === 1 && writes[0]?.error === error && isOperationError(error);
  if (counts.size === 0 || isTold) return '';
  const lines = Array.from(counts, ([line, count]) => `\n- ${line}${count > 1 ? ` (${count} times)` : ''}`);
  return (
    `\nBefore it failed, ${toolName} had sent these mutations:${lines.join('')}\n` +
    `Another call of ${toolName} would send them anew, so check what is left to do first.`
  );
}
