import { type Lease, type Signal, withValueAt } from '../../support/index.js';
import { cancelled, NoTurn, networkFailure, noTurn, type Redact, timedOut, tooLarge } from '../errors/index.js';
import type { Answer, Fetch, HttpClient, Progress } from '../http/index.js';
import type { Caller, Operation, Upload } from '../operation/index.js';
import type { Variables } from '../shape/index.js';
import { withDeadline } from './deadline.js';
import { DEFAULT_HEADERS, type HeaderSettings, type HeaderValues, headersFor } from './headers.js';
import { createRedact } from './redact.js';
import { ADVICE_ON_TOKEN, refusesToken } from './refused-token.js';
import { type PersistedDocuments, requestBody } from './request-body.js';
import { post } from './retry.js';
import type { Sent } from './secrets.js';
import { type Call, createTraffic, type Traffic } from './traffic.js';

export interface TransportSettings extends HeaderSettings {
  endpoint: URL;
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
  timeoutMs: number;
  /** When `timeoutMs` began to count, by `performance.now()`, if that was before this request. */
  startedAt?: number | undefined;
  /** Each takes the place of what the variables have at its path. */
  uploads?: readonly Upload[] | undefined;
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
  const { endpoint, maxResponseBytes, persistedDocuments, authorization } = settings;
  const client = settings.fetch ?? settings.httpClient;
  const { traffic = createTraffic(settings.maxConcurrency), isServiceAccount } = settings;
  const isComputed = typeof settings.headers === 'function';
  // Senders share a hold only if they are known to share their credentials.
  const account = isComputed || authorization ? `${senders++}` : JSON.stringify([endpoint.search, settings.headers]);
  const isPerCaller = isComputed || settings.forwardHeaders.length > 0 || (!!authorization && !isServiceAccount);

  return (operation, variables, sending) =>
    withinLimits(operation, sending, async (call) => {
      const { caller, deadline, progress } = call;
      const isQuery = operation.type === 'query';
      const { uploads } = sending;
      const plain = uploads?.reduce((all, { path }) => withValueAt(all, path, null), variables) ?? variables;
      const json = await requestBody(operation, plain, persistedDocuments);
      const form = uploads && (await import('./multipart.js')).multipart(json, uploads);
      const body = form?.body ?? json;
      deadline.signal.throwIfAborted();

      // A query whose token is refused goes once more, with its replacement.
      for (let isSecond = false; ; isSecond = true) {
        const given = await headersFor(settings, operation, caller);
        const sent = { endpoint, headers: given, caller };
        const redact = createRedact(sent);
        const headers = { ...DEFAULT_HEADERS, ...given, ...form?.headers, ...sending.traceHeaders };
        // A mutation may have been applied even though its answer was lost.
        const retries = isQuery ? settings.retries - progress.attempts : 0;
        const request = { client, url: endpoint, headers, body, maxResponseBytes, isRepeatable: retries > 0 };
        const attempt = (lease: Lease) => post(request, deadline.signal, progress, lease);
        const answer = await traffic(call, { body, retries, account, isPerCaller }, attempt).catch((error) => {
          throw error instanceof NoTurn ? error : networkFailure(operation, error, progress, redact);
        });
        if (answer.tooLarge) throw tooLarge(operation, answer, maxResponseBytes);

        if (authorization && given.authorization && refusesToken(answer)) {
          const remedy = authorization.refused(caller, given.authorization, isSecond);
          if (remedy === 'new-token' && isQuery && !isSecond) continue;
          answer.adviceOnToken = ADVICE_ON_TOKEN[remedy];
        }
        return { answer, sent, redact };
      }
    });
}

/** Runs a sender's work in what is left of the call's time, and words its end if it is cut short or gets no turn. */
export function withinLimits(
  operation: Operation,
  { caller, signals, timeoutMs, startedAt }: Sending,
  work: (call: Call) => Promise<Exchange>,
): Promise<Exchange> {
  const progress: Progress = { attempts: 0 };
  const limits = {
    timeoutMs: startedAt === undefined ? timeoutMs : Math.max(timeoutMs - (performance.now() - startedAt), 0),
    signals,
    timedOut: () => timedOut(operation, timeoutMs, progress),
    cancelled: () => cancelled(operation, progress),
  };
  return withDeadline(limits, (deadline) => work({ operation, caller, deadline, timeoutMs, progress })).catch(
    (error) => {
      throw error instanceof NoTurn ? noTurn(operation, error, timeoutMs, progress) : error;
    },
  );
}
