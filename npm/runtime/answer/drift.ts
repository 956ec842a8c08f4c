import { log } from '../../support/index.js';
import type { Drift } from '../shape/index.js';

/** Hears of what an answer had that the schema does not allow, and that a tool let pass. */
export type OnDrift = (toolName: string, drift: Drift) => void;

/** Says each once, on stderr. There are no more of them than fields in the operations. */
export function createDriftLog(): OnDrift {
  const said = new Set<string>();
  return (toolName, { path, message, advice }) => {
    const what = `${toolName} at ${path.join('.')}: ${message}`;
    if (said.has(what)) return;
    said.add(what);
    log(`${what}. The result was passed on. ${advice}.`);
  };
}
