import { identifierOf, jsonCopy, log, MAX_LISTED } from '../../support/index.js';
import { isOperationError, messageOf, type Verdict } from '../errors/index.js';
import type { Caller, CheckedCall } from '../operation/index.js';
import type { Outcome } from '../result/index.js';

/** How a record spells each verdict. `refused` is by the server, the person or the API. */
export const AUDITED = {
  applied: 'applied',
  unconfirmed: 'unknown',
  partial: 'partial',
  refused: 'refused',
  unknown: 'unknown',
  'not-run': 'refused',
} as const satisfies Record<Verdict, string>;

/** What a call's steps add to its record. */
export interface AuditNotes {
  /** The subject who approved the call, or `anonymous` if they have none. */
  confirmedBy?: string;
  /** `client-prompt` comes with no `confirmedBy`: the server saw no approval, and trusted the client to have asked. */
  confirmedVia?: 'view' | 'client-prompt';
  /** What `auditArguments` picked. */
  arguments?: Record<string, unknown> | undefined;
}

/** One tool call. It holds no result, header or error text, and only the arguments that were picked. */
export interface AuditRecord extends AuditNotes {
  /** When the call ended, in ISO 8601. */
  time: string;
  tool: string;
  outcome: Outcome;
  /** Only for a call that would change data. */
  write?: (typeof AUDITED)[Verdict];
  /** Only for a call that failed: the HTTP status, if the API answered. */
  status?: number;
  /** Only for a call that failed: the codes of the API's errors, less any that could hold a value. */
  errorCodes?: string[];
  durationMs: number;
  /** The `iss` claim of the caller's token. A subject is unique only within it. */
  issuer: string | undefined;
  /** The `sub` claim of the caller's token. */
  subject: string | undefined;
  clientId: string | undefined;
  traceId: string | undefined;
}

export type Audit = (record: AuditRecord) => void;

export type AuditArguments = (call: CheckedCall) => Record<string, unknown> | undefined;

export interface AuditOptions {
  /** Gets one record for each tool call. Off by default. */
  audit?: Audit | undefined;
}

export function subjectOf(caller: Caller | undefined): string | undefined {
  return identifierOf(caller?.claims?.sub);
}

/** A function that fails costs the record its arguments, and the call nothing. */
export function chosenArguments(pick: AuditArguments, call: CheckedCall): Record<string, unknown> | undefined {
  try {
    const chosen = pick({ ...call, args: jsonCopy(call.args) });
    if (!(chosen instanceof Promise)) return chosen ? jsonCopy(chosen) : undefined;
    chosen.catch(() => {});
    throw new TypeError('it must not be async');
  } catch (error) {
    log(`The \`auditArguments\` function failed for ${call.tool}: ${messageOf(error)}`);
    return undefined;
  }
}

/** Words such as `NOT_FOUND`, `Auth.Expired` or `validation-failed`, and at most a short number, as in `P2002`. */
const CODE = /^(?=.{1,64}$)[a-z_.-]*\d{0,5}[a-z_.-]*$/i;

/** A shorter argument may be part of a code by chance. */
const DISTINCTIVE_LENGTH = 4;

/** What a record says of a call's error. A "code" that repeats an argument, as a coupon's would, is a value. */
export function failureNotes(error: unknown, args: unknown): Pick<AuditRecord, 'status' | 'errorCodes'> {
  if (!isOperationError(error)) return {};
  const codes = error.graphqlErrors.flatMap(({ extensions = {} }) => {
    const code = extensions.errorCode ?? extensions.code ?? extensions.errorType ?? extensions.classification;
    return (typeof code === 'string' || typeof code === 'number') && CODE.test(String(code)) ? String(code) : [];
  });
  const kept = new Set([...new Set(codes)].slice(0, MAX_LISTED));
  for (const value of kept.size > 0 ? valuesIn(args) : []) {
    for (const code of kept) {
      const lower = code.toLowerCase();
      if (value.length < DISTINCTIVE_LENGTH ? lower === value : lower.includes(value)) kept.delete(code);
    }
  }
  return { ...(error.status && { status: error.status }), ...(kept.size > 0 && { errorCodes: [...kept] }) };
}

/** As text in lower case. It does not recurse, since a key that is ignored may be nested without bound. */
function valuesIn(args: unknown): string[] {
  const all = [args];
  for (const value of all)
    if (typeof value === 'object') for (const inner of Object.values(value ?? {})) all.push(inner);
  return all.filter((value) => typeof value !== 'object').map((value) => String(value).trim().toLowerCase());
}

/** A broken log must not make a mutation that was applied look like one that failed. */
export async function writeAudit(audit: Audit, record: AuditRecord): Promise<void> {
  try {
    await audit(record);
  } catch (error) {
    console.error('graphql-codegen-mcp: the `audit` function failed for', record, error);
  }
}
