// The mutations that one call of a `defineTool` has sent. A model repeats a call that fails, so a failure names them.
import { isOperationError, type Operation, partialErrors, type ResultData } from '../../runtime/index.js';

const FATES = {
  running: 'was still under way, and may have been applied',
  applied: 'was applied',
  partial: 'came back with errors, and may have been applied in part',
  unknown: 'may have been applied',
};

interface Write {
  toolName: string;
  fate: keyof typeof FATES | 'none';
  error?: unknown;
}

export interface WriteLog {
  /** Passes on the outcome of an operation, and notes that of a mutation. */
  track<Data>(operation: Operation, outcome: Promise<Data>): Promise<Data>;
  /** What to add to the message of the tool's failure, if anything. */
  noteOn(failure: unknown): string | undefined;
}

export function createWriteLog(name: string): WriteLog {
  const writes: Write[] = [];

  return {
    async track({ type, toolName }, outcome) {
      if (type !== 'mutation') return outcome;
      const write: Write = { toolName, fate: 'running' };
      writes.push(write);
      try {
        const data = await outcome;
        write.fate = partialErrors(data as ResultData).length > 0 ? 'partial' : 'applied';
        return data;
      } catch (error) {
        write.fate = isOperationError(error) ? error.effect : 'unknown';
        write.error = error;
        throw error;
      }
    },

    noteOn(failure) {
      const counts = new Map<string, number>();
      for (const { toolName, fate } of writes) {
        if (fate === 'none') continue;
        const line = `${toolName} ${FATES[fate]}`;
        counts.set(line, (counts.get(line) ?? 0) + 1);
      }
      // The error of a lone mutation tells its own effect.
      const isTold = writes.length === 1 && writes[0]?.error === failure && isOperationError(failure);
      if (counts.size === 0 || isTold) return undefined;
      const lines = Array.from(counts, ([line, count]) => `\n- ${line}${count > 1 ? ` (${count} times)` : ''}`);
      return (
        `Before it failed, ${name} had sent these mutations:${lines.join('')}\n` +
        `Another call of ${name} would send them anew, so check what is left to do first.`
      );
    },
  };
}
