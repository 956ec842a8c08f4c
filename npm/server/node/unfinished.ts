// Knows the calls and the audit records that are under way, so that a stop loses no record.
import type { Stoppable } from '../../runtime/call/index.js';
import { type AuditRecord, OperationError } from '../../runtime/index.js';
import type { Audit } from '../../runtime/telemetry/index.js';
import { afterIo, InFlight, log } from '../../support/index.js';
import type { ServeSettings } from '../options.js';
import { waitUntil } from './wait.js';

/** What is allowed past the deadline. With the default `drainTimeoutMs`, all fits a grace period of 30 s. */
const ABORT_GRACE_MS = 500;
const AUDIT_GRACE_MS = 4000;

export interface Unfinished {
  /** The settings to serve with. */
  settings: ServeSettings;
  /** The same for the settings of a reload. */
  watch(settings: ServeSettings): ServeSettings;
  hasCalls(): boolean;
  /** For when every call has ended or been aborted. Resolves when each has its record. */
  finish(deadline: number): Promise<void>;
}

export function watchUnfinished(given: ServeSettings): Unfinished {
  /** Each gives up on one call. */
  const calls = new InFlight<() => void>();
  const records = new Set<AuditRecord>();

  const stoppable: Stoppable = (work, name) =>
    new Promise((resolve, reject) => {
      const forget = calls.add(() => {
        forget();
        reject(
          new OperationError('cancelled', `${name} was cut off, because the server stopped.`, { verdict: 'unknown' }),
        );
      });
      work.then(resolve, reject).then(forget);
    });

  function watched<Owner extends { audit?: Audit | undefined }>(owner: Owner): Owner {
    const { audit } = owner;
    if (!audit) return owner;
    const write = async (record: AuditRecord): Promise<void> => {
      records.add(record);
      try {
        await audit(record);
      } finally {
        records.delete(record);
      }
    };
    return { ...owner, audit: write };
  }

  async function finish(deadline: number): Promise<void> {
    const within = (graceMs: number): number => Math.max(deadline, performance.now() + graceMs);
    await waitUntil(() => calls.size === 0, within(ABORT_GRACE_MS));
    // These ignore their signals.
    for (const giveUp of calls.items()) giveUp();
    await afterIo();

    await waitUntil(() => records.size === 0, within(AUDIT_GRACE_MS));
    for (const record of records) log(`The \`audit\` function had not finished with ${JSON.stringify(record)}`);
    records.clear();
  }

  const watch: Unfinished['watch'] = (it) => ({ ...watched(it), groups: it.groups.map(watched), stoppable });
  return { settings: watch(given), watch, hasCalls: () => calls.size > 0, finish };
}
