// What became of a write, and how that is known when no data came. answer/judge.ts reads it from data.

import { quote, valueAt } from '../../support/index.js';
import type { Answer } from '../http/index.js';
import type { Operation } from '../operation/index.js';
import type { GraphQLErrorEntry } from './errors.js';

export type Verdict =
  /** The answer shows it. */
  | 'applied'
  /** Nothing refuses it, and nothing shows it. */
  | 'unconfirmed'
  /** A refusal came beside items that were done. */
  | 'partial'
  /** The API says no. */
  | 'refused'
  /** No usable answer came. */
  | 'unknown'
  /** It was never sent, or the answer shows a fault in the request. */
  | 'not-run';

/** A root field of a mutation or of a namespace in it, by its response keys. Or a mutation that a handler sent. */
export interface Write {
  name: string;
  verdict: Verdict;
}

/** Each follows the name of the write. */
export const HAPPENED: Record<Verdict, string> = {
  applied: 'was applied',
  unconfirmed: 'may not have been made',
  partial: 'was applied in part',
  refused: 'was refused',
  unknown: 'may have been applied',
  'not-run': 'was not run',
};

const ADVICE: Record<Verdict, string> = {
  applied: 'do not repeat it.',
  unconfirmed: 'check before reporting it done.',
  partial: 'do not repeat what was done.',
  refused: 'do not report it as done. Some APIs keep a part of what they refuse.',
  unknown: 'check before calling again.',
  'not-run': 'nothing has changed.',
};

/** What became of a write, and what the model should make of it. */
export function tellVerdict(verdict: Verdict, name = 'The change'): string {
  return `${name} ${HAPPENED[verdict]}: ${ADVICE[verdict]}`;
}

/** The verdict of several writes as one. */
export function overallVerdict(writes: readonly Write[]): Verdict {
  const has = (...some: Verdict[]): boolean => writes.some(({ verdict }) => some.includes(verdict));
  const isStopped = has('refused', 'not-run');
  if (has('partial') || (isStopped && has('applied'))) return 'partial';
  if (has('unknown') || (isStopped && has('unconfirmed'))) return 'unknown';
  if (isStopped) return has('refused') ? 'refused' : 'not-run';
  return has('applied') && !has('unconfirmed') ? 'applied' : 'unconfirmed';
}

/** A line for the whole, and one for each write where they differ. */
export function describeWrites(writes: readonly Write[]): string {
  const overall = overallVerdict(writes);
  const whole = tellVerdict(overall);
  if (writes.every(({ verdict }) => verdict === overall)) return whole;
  const each = writes.map(({ name, verdict }) => tellVerdict(verdict, `\`${quote(name)}\``));
  return (overall === 'partial' ? [whole, ...each] : each).join('\n');
}

/** A query has no write to run. */
export function verdictOfSending({ type }: Pick<Operation, 'type'>): Verdict {
  return type === 'mutation' ? 'unknown' : 'not-run';
}

/** The connection was never made, so nothing was written to it. */
const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|(UND_)?ERR_CONNECT_TIMEOUT|ERR_PROXY_\w+)$/;

export function verdictOfNetworkError(operation: Operation, code: string | undefined): Verdict {
  return NEVER_CONNECTED.test(code ?? '') ? 'not-run' : verdictOfSending(operation);
}

/** The codes with which servers turn a request away before they execute it. */
const REQUEST_FAULT =
  /VALIDATION|PARSE|SYNTAX|PERSISTED.?QUERY|BAD.?(USER.?INPUT|REQUEST)|UNAUTHENTICATED|INVALID.?(JWT|QUERY)/i;

/** Those with which a gateway says that it lost track of a request, or could not use the answer to it. */
const SERVER_FAULT = /INTERNAL|UNEXPECTED|TIME.?D?.?OUT|GATEWAY|SUBREQUEST|DOWNSTREAM|UNAVAILABLE|RESPONSE/i;

/** 408 and 499 come from a proxy that has passed the request on, and stopped waiting. */
export function isServerFault(status: number): boolean {
  return status >= 500 || status === 408 || status === 499;
}

/** For an answer with no data. It counts as never run only where something in it shows a fault in the request. */
export function verdictWithoutData(operation: Operation, answer: Answer, errors: GraphQLErrorEntry[] = []): Verdict {
  const { status, json, isThrottled } = answer;
  function blamesRequest({ extensions }: GraphQLErrorEntry, index: number): boolean {
    const code = String(extensions?.code);
    // By the spec, only a request that was executed has the key `data`.
    const isLocated = Number(valueAt(json, ['errors', index, 'locations', 0, 'line'])) > 0;
    return !SERVER_FAULT.test(code) && (REQUEST_FAULT.test(code) || (isLocated && !hasDataKey));
  }

  const hasDataKey = valueAt(json, ['data']) !== undefined;
  // graphql-ruby gives a fault in the document a path too, which starts at the operation.
  const isInData = ({ path }: GraphQLErrorEntry): boolean =>
    Boolean(path?.length) && !/^(mutation|fragment) \w/.test(String(path?.[0]));
  if (isServerFault(status) || errors.some(isInData)) return verdictOfSending(operation);
  const isTurnedAway =
    [401, 403, 429].includes(status) ||
    // A limit that the server met on its own way may have come after the write.
    (isThrottled && !errors.some(({ extensions }) => SERVER_FAULT.test(String(extensions?.code)))) ||
    (errors.length > 0 ? errors.every(blamesRequest) : status >= 400 && !hasDataKey);
  return isTurnedAway ? 'not-run' : verdictOfSending(operation);
}
