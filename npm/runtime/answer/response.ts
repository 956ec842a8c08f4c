import type { GraphQLErrorEntry, OperationError } from '../errors/index.js';
import {
  effectOfAnswer,
  failedResult,
  graphqlFailure,
  hasValue,
  httpFailure,
  invalidResult,
  notJson,
  unjudgedResult,
  unusableResponse,
  withPartialErrors,
  writesIn,
} from '../errors/index.js';
import type { Operation, ResultData } from '../module/index.js';
import { readAnswer } from '../shape/index.js';
import { isObject, valueAt } from '../support/index.js';
import type { Exchange } from '../transport/index.js';
import type { OnDrift } from './drift.js';
import { parseKeepingDigits } from './exact-numbers.js';
import { graphqlErrors } from './graphql-errors.js';
import { findRefusals, findUnjudged, type Refusal, refusalAsError, removeAdded, removeRefusals } from './outcome.js';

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
export async function readResponse(operation: Operation, exchange: Exchange): Promise<GraphQLResponse> {
  const { answer, redact } = exchange;
  const { status, body, json: rounded } = answer;
  const exact = rounded === undefined ? undefined : await parseKeepingDigits(body);
  const json = exact ?? rounded;
  const { data, errors } = isObject(json) ? json : {};

  // Many servers explain a 4xx in plain application/json, so errors are read whatever the media type.
  const reported = Array.isArray(errors) ? graphqlErrors(errors, redact) : [];
  if (reported.length > 0 && !isObject(data)) {
    throw graphqlFailure(operation, answer, reported, effectOfAnswer(operation, answer, reported));
  }
  if (reported.length === 0 && !isSuccess(status)) throw httpFailure(operation, answer);
  if (json === undefined) throw notJson(operation, answer);
  if (errors != null && !Array.isArray(errors)) throw unusableResponse(operation, status, 'its `errors` is not a list');
  if (!isObject(data)) throw unusableResponse(operation, status, 'its body has no data');
  return { data, errors: reported, rounded: exact && valueAt(rounded, ['data']) };
}

/** The checked data, if the API did what was asked. A refusal, an error or data of another shape throws. */
export function judgeOutcome(
  operation: Operation,
  exchange: Exchange,
  response: GraphQLResponse,
  reading: Reading,
): ResultData {
  const {
    answer: { status },
    redact,
  } = exchange;
  const { data, errors: reported, rounded } = response;
  const refusals = findRefusals(operation.outcome, data);
  // A mutation whose every field failed must not pass for a success.
  const takesErrors = reading.partialData && isSuccess(status) && (operation.type !== 'mutation' || hasValue(data));
  if (refusals.length > 0 || (reported.length > 0 && !takesErrors)) {
    throw failureIn(operation, exchange, data, refusals, reported);
  }

  const unjudged = operation.type === 'mutation' ? findUnjudged(operation.outcome, data) : [];
  removeAdded(operation.outcome, data);
  if (unjudged.length > 0) throw unjudgedResult(operation, status, redact(unjudged), reported, redact(data));

  const { onDrift } = reading;
  const { problems, drift } = readAnswer(operation.result, data, {
    tolerant: onDrift !== undefined,
    rounded,
  });
  if (problems.length === 0) {
    for (const found of drift) onDrift?.(operation.toolName, found);
    return reported.length > 0 ? withPartialErrors(data, reported) : data;
  }
  if (reported.length > 0) throw failureIn(operation, exchange, data, [], reported);
  // A JSON scalar's keys come from the API, and end up in paths and messages.
  const redacted = problems.map(({ path, message }) => ({ path: redact(path), message: redact(message) }));
  throw invalidResult(operation, status, redacted);
}

function isSuccess(status: number): boolean {
  return status >= 200 && status <= 299;
}

/** The error for a result that has data, and refusals or errors beside it. */
function failureIn(
  operation: Operation,
  { answer, redact }: Exchange,
  data: ResultData,
  found: Refusal[],
  errors: GraphQLErrorEntry[],
): OperationError {
  const refusals = graphqlErrors(found.map(refusalAsError), redact);
  const writes = operation.type === 'mutation' ? writesIn(operation, data, refusals, errors) : undefined;
  removeRefusals(found, data);
  removeAdded(operation.outcome, data);
  return failedResult(operation, answer, { refusals, errors, writes, data: hasValue(data) ? redact(data) : undefined });
}
