import type { Caller } from '../call/index.js';
import { cancelled, networkFailure, timedOut, tooLarge } from '../errors/index.js';
import type { Operation } from '../module/types.js';
import type { Variables } from '../shape/index.js';
import { withDeadline } from './deadline.js';
import { createHeaderSource, DEFAULT_HEADERS, type HeaderOptions, type HeaderValues } from './headers.js';
import { checkEndpoint, type Fetch } from './http.js';
import { type LimitOptions, settleLimits } from './limits.js';
import { createRedact, type Redact } from './redact.js';
import { createBodyWriter, type PersistedDocuments } from './request-body.js';
import { type Answer, type Progress, postWithRetries } from './retry.js';

export interface EndpointOptions extends HeaderOptions, LimitOptions {
  /** The API's absolute HTTP or HTTPS URL. */
  endpoint: string | URL;
  /** Replaces the global `fetch`. */
  fetch?: Fetch | undefined;
  /** Sends each document's SHA-256 hash, in this shape, and never its text. Off by default. */
  persistedDocuments?: PersistedDocuments | false | undefined;
}

export interface Sending {
  caller: Caller;
  /** Each of them cancels the call. */
  signals: readonly AbortSignal[];
  traceHeaders: HeaderValues;
}

export interface Exchange {
  answer: Answer;
  /** For whatever is quoted from the answer. */
  redact: Redact;
}

type Send = (operation: Operation, variables: Variables, sending: Sending) => Promise<Exchange>;

/** Gives a function that posts an operation within the limits, and reads the answer whatever its status. */
export function createSender(options: EndpointOptions): Send {
  const endpoint = checkEndpoint(options.endpoint);
  const { timeoutMs, maxResponseBytes, retries } = settleLimits(options);
  const headersFor = createHeaderSource(options);
  const writeBody = createBodyWriter(options.persistedDocuments);

  return (operation, variables, { caller, signals, traceHeaders }) => {
    const progress: Progress = { attempts: 0 };
    const limits = {
      timeoutMs,
      signals,
      timedOut: () => timedOut(operation, timeoutMs, progress),
      cancelled: () => cancelled(operation, progress),
    };

    return withDeadline(limits, async (deadline) => {
      const body = await writeBody(operation, variables);
      deadline.signal.throwIfAborted();
      const given = await headersFor(operation, caller);
      const redact = createRedact(endpoint, given, caller);
      const headers = { ...DEFAULT_HEADERS, ...given, ...traceHeaders };
      const request = { url: endpoint.href, headers, body, maxResponseBytes, fetch: options.fetch };
      // A mutation may have been applied even though its answer was lost.
      const allowedRetries = operation.type === 'query' ? retries : 0;

      const answer = await postWithRetries(request, allowedRetries, deadline, progress).catch((error: unknown) => {
        throw networkFailure(operation, error, progress, redact);
      });
      if (answer.tooLarge) throw tooLarge(operation, answer.status, maxResponseBytes);
      return { answer, redact };
    });
  };
}
