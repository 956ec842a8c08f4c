import type { Outcome } from '../answer/index.js';

/** One tool call. It holds no argument, result, header or error text. */
export interface AuditRecord {
  /** When the call ended, in ISO 8601. */
  time: string;
  tool: string;
  outcome: Outcome;
  durationMs: number;
  /** The `sub` claim of the caller's token. */
  subject: string | undefined;
  clientId: string | undefined;
  traceId: string | undefined;
}

export type Audit = (record: AuditRecord) => void;

export interface AuditOptions {
  /** Gets one record for each tool call. Off by default. */
  audit?: Audit | undefined;
}

/** A broken log must not make a mutation that was applied look like one that failed. */
export async function writeAudit(audit: Audit, record: AuditRecord): Promise<void> {
  try {
    await audit(record);
  } catch (error) {
    console.error('graphql-codegen-mcp: the `audit` function failed for', record, error);
  }
}
