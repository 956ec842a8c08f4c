import type { Signal } from '../../support/index.js';
import { cancelled, NoTurn, networkFailure, noTurn, type Redact, timedOut, tooLarge } from '../errors/index.js';
import type { Answer, Fetch, HttpClient, Progress } from '../http/index.js';
import type { Caller, Operation } from '../operation/index.js';
import type { Variables } from '../shape/index.js';
import { type DeadlineOptions, withDeadline } from './deadline.js';
import { DEFAULT_HEADERS, type HeaderSettings, type HeaderValues, headersFor } from './headers.js';
import { createRedact } from './redact.js';
import { replacingRefusedToken } from './refused-token.js';
import { type PersistedDocuments, requestBody } from './request-body.js';
import { postWithRetries } from './retry.js';
import type { Sent } from './secrets.js';
import { createTraffic, type Traffic } from './traffic.js';

export interface TransportSettings extends HeaderSettings {
  endpoint: URL;
  timeoutMs: number;
  maxResponseBytes: number;
  retries: number;
  maxConcurrency: number;
  /** Given when other senders call the same API. */
  traffic?: Traffic | undefined;
  /** Every caller's `authorization` is the same account's. */
  isServiceAccount?: boolean | undefined;
  persistedDocuments: PersistedDocuments | false;
  httpClient: HttpClient;
  fetch?: Fetch | undefined;
}

export interface Sending {
  caller: Caller;
  /** Each of them cancels the call. */
  signals: readonly Signal[];
  traceHeaders: HeaderValues;
  /** When `timeoutMs` began to count, by `performance.now()`, if that was before this request. */
  startedAt?: number | undefined;
}

export interface Exchange {
  answer: Answer;
  sent: Sent;
  /** For whatever is quoted from the answer. */
  redact: Redact;
}

export type Send = (operation: Operation, variables: Variables, sending: Sending) => Promise<Exchange>;

let senders = 0;

/** Gives a function that posts an operation within the limits, and reads the answer whatever its status. */
export function createSender(settings: TransportSettings): Send {
  const { endpoint, timeoutMs, maxResponseBytes, retries, persistedDocuments, authorization } = settings;
  const client = settings.fetch ?? settings.httpClient;
  const { traffic = createTraffic(settings.maxConcurrency), isServiceAccount } = settings;
  const isComputed = typeof settings.headers === 'function';
  // Senders share a hold only if they are known to share their credentials.
  const account = isComputed || authorization ? `${senders++}` : JSON.stringify([endpoint.search, settings.headers]);
  const isPerCaller = isComputed || settings.forwardHeaders.length > 0 || (!!authorization && !isServiceAccount);

  return (operation, variables, sending) => {
    const { caller, traceHeaders } = sending;
    const progress: Progress = { attempts: 0 };

    return withDeadline(limitsOf(operation, timeoutMs, sending, progress), async (deadline) => {
      const body = await requestBody(operation, variables, persistedDocuments);
      deadline.signal.throwIfAborted();
      return replacingRefusedToken(authorization, operation, caller, async () => {
        const given = await headersFor(settings, operation, caller);
        const sent = { endpoint, headers: given, caller };
        const redact = createRedact(sent);
        const headers = { ...DEFAULT_HEADERS, ...given, ...traceHeaders };
        // A mutation may have been applied even though its answer was lost.
        const allowedRetries = operation.type === 'query' ? retries : 0;
        const request = { client, url: endpoint, headers, body, maxResponseBytes, isRepeatable: allowedRetries > 0 };

        const call = { operationName: operation.toolName, body, deadline, timeoutMs, caller, account, isPerCaller };
        const answer = await traffic(call, (inTurn) =>
          postWithRetries(request, allowedRetries, deadline, progress, inTurn),
        ).catch((error) => {
          if (error instanceof NoTurn) throw noTurn(operation, error, timeoutMs, progress);
          throw networkFailure(operation, error, progress, redact);
        });
        if (answer.tooLarge) throw tooLarge(operation, answer, maxResponseBytes);
        return { answer, sent, redact, header: given.authorization };
      });
    });
  };
}

/** What is left of a call's time, and how it ends when it is cut short. */
export function limitsOf(
  operation: Operation,
  timeoutMs: number,
  sending: Sending,
  progress: Progress,
): DeadlineOptions {
  const { signals, startedAt } = sending;
  return {
    timeoutMs: startedAt === undefined ? timeoutMs : Math.max(timeoutMs - (performance.now() - startedAt), 0),
    signals,
    timedOut: () => timedOut(operation, timeoutMs, progress),
    cancelled: () => cancelled(operation, progress),
  };
}
