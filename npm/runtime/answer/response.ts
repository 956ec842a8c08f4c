import { isObject, memoized, quote, valueAt } from '../../support/index.js';
import {
  abridge,
  adviceToWait,
  afterSending,
  describeWrites,
  failureWithoutData,
  type GraphQLErrorEntry,
  graphqlFailure,
  listErrors,
  listProblems,
  OperationError,
  overallVerdict,
} from '../errors/index.js';
import type { Operation } from '../operation/index.js';
import type { DoneWithData } from '../result/index.js';
import { mask, privateKeys, type ResultData, readAnswer } from '../shape/index.js';
import { credentialsIn, type Exchange } from '../transport/index.js';
import type { OnDrift } from './drift.js';
import { parseKeepingDigits } from './exact-numbers.js';
import { errorOutsideList, graphqlErrors } from './graphql-errors.js';
import { judge } from './judge.js';
import { hasValue, type Place, removeAdded } from './places.js';
import type { Concealer } from './private.js';
import { asEntry, removeRefusals } from './rules.js';

export interface Reading {
  partialData: boolean;
  /** With it, what is newer than the schema passes. A tool has it, and `execute`, whose data must fit its type, does not. */
  onDrift?: OnDrift | undefined;
  /** Leaves the request's credentials in the data, which is for the team's code and no model. */
  keepsCredentials?: boolean;
  /** Leaves the `@private` fields in the data, for the team's code. No message has them even so. */
  keepsPrivate?: boolean;
}

/** The checked data, with a mutation's verdict. A refusal, an error or data of another shape throws. */
type ReadResponse = (exchange: Exchange, reading: Reading) => DoneWithData;

const same = <Value>(value: Value): Value => value;
const NOTHING_PRIVATE: Concealer = { data: same, errors: same, place: same, problems: same };

/** Every answer is read through this, so this is where its `@private` fields are taken out. */
export const readerOf: (operation: Operation) => Promise<ReadResponse> = /* @__PURE__ */ memoized(
  async (operation): Promise<ReadResponse> => {
    const keys = privateKeys(operation.result);
    const conceal = keys ? (await import('./private.js')).concealerOf(keys) : NOTHING_PRIVATE;
    return (exchange, reading) => readResponse(operation, exchange, reading, conceal);
  },
);

function readResponse(operation: Operation, exchange: Exchange, reading: Reading, conceal: Concealer): DoneWithData {
  const { toolName } = operation;
  const { answer, redact } = exchange;
  const { status } = answer;
  const { data, errors: reported, rounded } = dataAndErrors(operation, exchange, reading, conceal);
  // First, since a null that the server left out counts in a verdict.
  const read = readAnswer(operation.result, data, {
    tolerant: reading.onDrift !== undefined,
    fillsNulls: true,
    rounded,
  });
  const { unjudged, writes, ...found } = judge(operation, data, reported);
  const verdict = writes && overallVerdict(writes);
  function told(places: Place[]): GraphQLErrorEntry[] {
    const entries = places.map((place) => asEntry(conceal.place(place)));
    return conceal.errors(graphqlErrors(entries, redact), data);
  }
  const [errors, refusals, doubts] = [conceal.errors(reported, data), told(found.refusals), told(found.doubts)];
  // A mutation whose every field failed must not pass for a success.
  const takesErrors = reading.partialData && isSuccess(status) && (!writes || hasValue(data));
  removeRefusals(found.refusals, data);
  removeAdded(operation.rules, data);
  const shown = reading.keepsPrivate ? data : conceal.data(data);

  function failure(): OperationError {
    const [isRefused, all] = [refusals.length > 0, [...refusals, ...errors]];
    const refused = `was refused${verdict === 'partial' ? ' in part' : ''} by the API`;
    const what = `${toolName} ${isRefused ? refused : `failed: the API reported errors (HTTP ${status})`}`;
    const advice = writes ? describeWrites(writes) : adviceToWait(answer);
    const message = `${what}:${listErrors(all)}${advice ? `\n${advice}` : ''}`;
    const details = { status, verdict, graphqlErrors: all, data: hasValue(shown) ? redact(shown) : undefined };
    return new OperationError(isRefused ? 'rejected' : 'graphql', message, details);
  }

  if (refusals.length > 0 || (errors.length > 0 && !takesErrors)) throw failure();
  if (unjudged.length > 0) {
    const problems = redact(conceal.problems(unjudged));
    const what = `The API's result for ${toolName} may be a refusal that is newer than the schema:`;
    const message = `${what}${listProblems(problems)}${listErrors(errors)}\nThe server's owner should regenerate.`;
    throw afterSending(operation, 'result', message, '', {
      status,
      problems,
      graphqlErrors: errors,
      data: redact(shown),
    });
  }

  if (read.problems.length > 0) {
    if (errors.length > 0) throw failure();
    // A JSON scalar's keys come from the API, and end up in paths and messages.
    const problems = conceal.problems(read.problems).map(({ path, message }) => ({
      path: redact(path),
      message: redact(message),
    }));
    const what = `The API's result for ${toolName} does not match the operation (HTTP ${status}):`;
    const advice = "If the schema has changed, the server's owner should regenerate.";
    throw afterSending(operation, 'result', what + listProblems(problems, quote), advice, { status, problems });
  }
  for (const drift of read.drift) reading.onDrift?.(toolName, drift);

  const result: DoneWithData = { kind: 'done', data: shown, errors: abridge(errors), verdict };
  if (shown !== data) result.whole = data;
  if (!writes || verdict === 'applied') return result;
  const why = doubts.length > 0 ? `:${listErrors(doubts)}` : '.';
  return { ...result, notes: [`The API's answer does not confirm the change${why}\n${describeWrites(writes)}`] };
}

/** It throws for an answer with no data. `rounded` is the data from `JSON.parse`, if that has changed a number. */
function dataAndErrors(
  operation: Operation,
  { answer, redact, sent }: Exchange,
  { keepsCredentials }: Reading,
  conceal: Concealer,
): { data: ResultData; errors: GraphQLErrorEntry[]; rounded: unknown } {
  const { status, body, json } = answer;
  const exact = json === undefined ? undefined : parseKeepingDigits(body);
  const data = valueAt(exact ?? json, ['data']);
  // Many servers explain a 4xx in plain application/json, so errors are read whatever the media type.
  const listed = valueAt(exact ?? json, ['errors']) ?? [];
  const errors = Array.isArray(listed) ? graphqlErrors(listed, redact) : [];
  if (errors.length > 0 && !isObject(data)) throw graphqlFailure(operation, answer, conceal.errors(errors, data));
  const isResponse = errors.length > 0 || (isSuccess(status) && Array.isArray(listed));
  if (!isResponse || !isObject(data))
    throw failureWithoutData(operation, answer, conceal.errors(errorOutsideList(json, redact), data));

  const echoed = !keepsCredentials && credentialsIn(body, sent);
  const rounded = exact && valueAt(json, ['data']);
  return { data: echoed ? mask(operation.result, data, echoed) : data, errors, rounded };
}

function isSuccess(status: number): boolean {
  return status >= 200 && status <= 299;
}
