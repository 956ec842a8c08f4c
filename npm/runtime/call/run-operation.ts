// The path of every operation, whether a tool or `execute` sends it.

import type { Context } from '@opentelemetry/api';
import { valueAt } from '../../support/index.js';
import { type Reading, readerOf } from '../answer/index.js';
import { invalidArguments, isOperationError, unusableResponse, type Verdict } from '../errors/index.js';
import type { CallContext, Caller, InnerContext, Operation, TypedDocument } from '../operation/index.js';
import { type DoneWithData, shownData } from '../result/index.js';
import {
  hasFiles,
  type Projection,
  privateKeys,
  publicShape,
  type ResultData,
  readAnswer,
  readArguments,
  unlistPrivate,
  type Variables,
} from '../shape/index.js';
import { observeOperation, parentTrace } from '../telemetry/index.js';
import type { Sending } from '../transport/index.js';
import type { Api } from './api.js';
import { withUploads } from './arguments.js';
import { bindVariables } from './bindings.js';
import { withoutEmptyObjects } from './omissions.js';
import { noteOnFullPage, withPageSize } from './page-size.js';
import { authorize } from './policy.js';
import type { Action } from './tool.js';

export interface OperationCall extends Omit<Sending, 'traceHeaders' | 'timeoutMs'> {
  api: Api;
  /** Holds the parent of the operation's span. */
  trace: Context;
  hasViews?: InnerContext['hasViews'];
}

/** For an operation that the policy allows, with checked variables. */
function runOperation(
  operation: Operation,
  variables: Variables,
  { api, caller, signals, trace, startedAt, uploads }: OperationCall,
  reading: Reading,
): Promise<DoneWithData> {
  return observeOperation(operation, trace, async (traceHeaders) => {
    const bound = bindVariables(operation, operation.pages.reduce(withPageSize, variables), caller);
    const { timeoutMs } = api;
    const sent = withoutEmptyObjects(operation, bound);
    const exchange = await api.send(sent, bound, { caller, signals, traceHeaders, timeoutMs, startedAt, uploads });
    const readResponse = await readerOf(operation);
    try {
      return readResponse(exchange, reading);
    } catch (error) {
      // JSON that is nested thousands deep overflows the stack of whatever walks it.
      if (!(error instanceof RangeError)) throw error;
      throw unusableResponse(operation, exchange.answer.status, 'its body is nested too deeply');
    }
  });
}

/** The action of a tool that sends one operation. The whole answer is checked and judged before it is projected. */
export function operationAction(operation: Operation, variables: Variables, projection?: Projection): Action {
  function run(sent: Variables, call: OperationCall): Promise<DoneWithData> {
    if (!hasFiles(operation.result)) return projected(sent, call);
    return import('../files/index.js').then((files) =>
      files.attachFiles(operation.result, projected(sent, call), call.api),
    );
  }

  function projected(sent: Variables, call: OperationCall): Promise<DoneWithData> {
    let answer = runOperation(operation, sent, call, call.api);
    if (operation.pages.some(({ size }) => size !== undefined)) {
      answer = answer.then((result) => {
        const notes = operation.pages.flatMap((page) => noteOnFullPage(page, sent, result.data));
        return notes.length > 0 ? { ...result, notes: [...(result.notes ?? []), ...notes] } : result;
      });
    }
    if (call.hasViews) {
      const request = { operation, variables: sent };
      answer = answer.then((result) => ({
        ...result,
        sent: request,
        whole: result.whole ?? (projection && result.data),
      }));
    }
    if (!projection) return answer;
    return answer.then((result) => ({ ...result, data: projection.apply(result.data), unprojected: result.data }));
  }

  function fitsOutput(data: ResultData): boolean {
    const { problems } = readAnswer(publicShape(operation.result), data, { tolerant: true });
    // A projection leaves keys out, and shortening changes only texts and lists.
    const isShortened = (value: unknown): boolean => typeof value === 'string' || Array.isArray(value);
    return !problems.some(({ path }) => !projection || isShortened(valueAt(data, path)));
  }

  const query = { operation, variables, run };
  const args = withDefaults(operation, variables);
  return { args, access: operation, run: (call) => run(variables, call), query, fitsOutput };
}

/** What a write will run with, for whoever confirms or audits it. The defaults are not sent: the API fills them in. */
function withDefaults({ defaults }: Operation, variables: Variables): Variables {
  if (!defaults) return variables;
  const unset = Object.entries(defaults).filter(([name]) => valueAt(variables, [name]) === undefined);
  return { ...variables, ...Object.fromEntries(unset) };
}

export interface Execute {
  <TResult, TVariables>(
    document: TypedDocument<TResult, TVariables>,
    ...rest: ExecuteParameters<NoInfer<TVariables>>
  ): Promise<TResult>;
  /** The same call, which also says whether the answer shows that a mutation was applied. */
  withVerdict<TResult, TVariables>(
    document: TypedDocument<TResult, TVariables>,
    ...rest: ExecuteParameters<NoInfer<TVariables>>
  ): Promise<Executed<TResult>>;
}

export interface Executed<TResult> {
  data: TResult;
  /** `applied` or `unconfirmed`, and under `partialData` also `unknown`. A query has none. */
  verdict: Verdict | undefined;
  /** Why the verdict is not `applied`, worded for a model. */
  note: string | undefined;
}

/** Stands between `execute` and each operation, for a door that has rules of its own. */
export type Guard = (
  call: { operation: Operation; variables: Variables; caller: Caller },
  run: () => Promise<DoneWithData>,
) => Promise<DoneWithData>;

/** The variables are optional when the operation requires none. */
type ExecuteParameters<TVariables> =
  Record<never, never> extends TVariables
    ? [variables?: TVariables, context?: CallContext]
    : [variables: TVariables, context?: CallContext];

/** Within a running call, `execute` has that call's caller, signal and trace. */
export function createExecute(api: Api, outer: InnerContext = {}, guard: Guard = (_call, run) => run()): Execute {
  async function withVerdict(
    { operation }: TypedDocument,
    variables: Variables = {},
    given: CallContext = {},
  ): Promise<Executed<unknown>> {
    const caller = given.caller ?? outer.caller ?? {};
    const read = readArguments(operation.variables, variables, { maxValues: Number.POSITIVE_INFINITY });
    // A guard sees files as `confirm` does for a tool. It must also hear of a failure to read them, which comes below.
    const opening = read.files && read.problems.length === 0 ? withUploads(api, operation.toolName, read) : undefined;
    const shown = opening ? (await opening.catch(() => read)).variables : variables;
    // With a caller, what the team's code passes on goes to a model.
    const hasCaller = Boolean(given.caller ?? outer.caller);
    const hidden = hasCaller && privateKeys(operation.result);
    const running = guard({ operation, variables: withDefaults(operation, shown), caller }, async () => {
      authorize(api, operation, caller);

      if (read.problems.length > 0) throw invalidArguments(operation.toolName, read.problems);
      const uploads = opening && (await opening).uploads;

      const signals = [given.signal, outer.signal].filter((signal) => signal !== undefined);
      const { partialData } = api;
      const trace = parentTrace(given, outer);
      const call = { api, caller, signals, trace, uploads };
      return runOperation(operation, shown, call, { partialData, keepsCredentials: !hasCaller, keepsPrivate: true });
    });
    const { data, errors, verdict, notes } = await running.catch((error: unknown) => {
      if (hidden && isOperationError(error)) unlistPrivate(hidden, error.data);
      throw error;
    });
    const whole = shownData({ data, errors });
    if (hidden) unlistPrivate(hidden, whole);
    return { data: whole, verdict, note: notes?.join('\n') };
  }
  const execute = async (...call: Parameters<typeof withVerdict>): Promise<unknown> =>
    (await withVerdict(...call)).data;
  return Object.assign(execute, { withVerdict }) as Execute;
}
