import { isObject, valueAt } from '../../support/index.js';
import {
  abridge,
  failedResult,
  type GraphQLErrorEntry,
  graphqlFailure,
  httpFailure,
  invalidResult,
  notJson,
  type OperationError,
  overallVerdict,
  unjudgedResult,
  unusableResponse,
  verdictNote,
} from '../errors/index.js';
import type { Operation } from '../operation/index.js';
import type { DoneWithData } from '../result/index.js';
import type { ResultData } from '../shape/index.js';
import { readAnswer } from '../shape/index.js';
import type { Exchange } from '../transport/index.js';
import type { OnDrift } from './drift.js';
import { parseKeepingDigits } from './exact-numbers.js';
import { graphqlErrors } from './graphql-errors.js';
import { judge } from './judge.js';
import { hasValue, removeAdded } from './places.js';
import { asEntry, removeRefusals } from './rules.js';

export interface Reading {
  partialData: boolean;
  /** With it, what is newer than the schema passes. A tool has it, and `execute`, whose data must fit its type, does not. */
  onDrift?: OnDrift | undefined;
}

/** A GraphQL response that has data. */
export interface GraphQLResponse {
  data: ResultData;
  errors: GraphQLErrorEntry[];
  /** The same data from `JSON.parse`, if that would have changed a number. */
  rounded: unknown;
}

/** Any other answer throws. */
export function readResponse(operation: Operation, exchange: Exchange): GraphQLResponse {
  const { answer, redact } = exchange;
  const { status, body, json: rounded } = answer;
  const exact = rounded === undefined ? undefined : parseKeepingDigits(body);
  const json = exact ?? rounded;
  const { data, errors } = isObject(json) ? json : {};

  // Many servers explain a 4xx in plain application/json, so errors are read whatever the media type.
  const reported = Array.isArray(errors) ? graphqlErrors(errors, redact) : [];
  if (reported.length > 0 && !isObject(data)) throw graphqlFailure(operation, answer, reported);
  if (reported.length === 0 && !isSuccess(status)) throw httpFailure(operation, answer);
  if (json === undefined) throw notJson(operation, answer);
  if (errors != null && !Array.isArray(errors)) throw unusableResponse(operation, status, 'its `errors` is not a list');
  if (!isObject(data)) throw unusableResponse(operation, status, 'its body has no data');
  return { data, errors: reported, rounded: exact && valueAt(rounded, ['data']) };
}

/** The checked data, with a mutation's verdict. A refusal, an error or data of another shape throws. */
export function judgeResponse(
  operation: Operation,
  { answer, redact }: Exchange,
  { data, errors, rounded }: GraphQLResponse,
  { partialData, onDrift }: Reading,
): DoneWithData {
  const { status } = answer;
  const judgement = judge(operation, data, errors);
  const { unjudged, writes } = judgement;
  const refusals = graphqlErrors(judgement.refusals.map(asEntry), redact);
  const doubts = graphqlErrors(judgement.doubts.map(asEntry), redact);
  // A mutation whose every field failed must not pass for a success.
  const takesErrors = partialData && isSuccess(status) && (!writes || hasValue(data));
  removeRefusals(judgement.refusals, data);
  removeAdded(operation.rules, data);

  const failure = (): OperationError =>
    failedResult(operation, answer, { refusals, errors, writes, data: hasValue(data) ? redact(data) : undefined });
  if (refusals.length > 0 || (errors.length > 0 && !takesErrors)) throw failure();
  if (unjudged.length > 0) throw unjudgedResult(operation, status, redact(unjudged), errors, redact(data));

  const { problems, drift } = readAnswer(operation.result, data, { tolerant: onDrift !== undefined, rounded });
  if (problems.length > 0) {
    // A JSON scalar's keys come from the API, and end up in paths and messages.
    const redacted = problems.map(({ path, message }) => ({ path: redact(path), message: redact(message) }));
    throw errors.length > 0 ? failure() : invalidResult(operation, status, redacted);
  }
  for (const found of drift) onDrift?.(operation.toolName, found);

  const verdict = writes && overallVerdict(writes);
  const notes = writes && verdict !== 'applied' ? [verdictNote(writes, doubts)] : undefined;
  return { kind: 'done', data, errors: abridge(errors), notes, verdict };
}

function isSuccess(status: number): boolean {
  return status >= 200 && status <= 299;
}
