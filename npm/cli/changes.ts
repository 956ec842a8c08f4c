// What `dev` and `start` share when their tools change.
import type { ToolDefinition } from '../runtime/index.js';
import { MAX_LISTED, sleep } from '../support/index.js';

/** Lets an editor finish the steps of one save. */
const SETTLE_MS = 30;

/** However many changes come during one reload, one more reload follows. */
export function createChanges() {
  let [hasChanged, wake] = [false, (): void => {}];
  return {
    notify(): void {
      hasChanged = true;
      wake();
    },
    async next(): Promise<void> {
      if (!hasChanged) await new Promise<void>((resolve) => (wake = resolve));
      await sleep(SETTLE_MS);
      hasChanged = false;
    },
  };
}

type Named = Pick<ToolDefinition, 'name'>;

/** Such as "2 tools. New: Motto." */
export function summary(before: Named[], after: Named[]): string {
  function only(label: string, tools: Named[], others: Named[]): string {
    const known = new Set(others.map(({ name }) => name));
    const names = tools.map(({ name }) => name).filter((name) => !known.has(name));
    const more = names.length > MAX_LISTED ? ` and ${names.length - MAX_LISTED} more` : '';
    return names.length > 0 ? ` ${label}: ${names.slice(0, MAX_LISTED).join(', ')}${more}.` : '';
  }
  const count = `${after.length} ${after.length === 1 ? 'tool' : 'tools'}`;
  return `${count}.${only('New', after, before)}${only('Gone', before, after)}`;
}
