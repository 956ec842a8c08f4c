import { asLightSignal, LightSignal, type Signal } from '../../support/index.js';

export interface Deadline {
  /** Aborted when time is up or the caller cancels. */
  signal: Signal;
  /** By `performance.now()`. */
  endsAt: number;
}

export interface DeadlineOptions {
  timeoutMs: number;
  /** Each of them cancels the work. */
  signals: readonly Signal[];
  timedOut: () => Error;
  cancelled: () => Error;
}

/** Settles on time even if `work` ignores the signal, as a user's `fetch` or `headers` function may. */
export function withDeadline<T>(options: DeadlineOptions, work: (deadline: Deadline) => Promise<T>): Promise<T> {
  const { timeoutMs, signals } = options;
  if (signals.some(({ aborted }) => aborted)) return Promise.reject(options.cancelled());

  // `AbortSignal.timeout` would keep its timer after the call, and `AbortSignal.any` leaks on Node 20.
  return new Promise((resolve, reject) => {
    const own = new LightSignal();
    const endsAt = performance.now() + timeoutMs;
    const timer = setTimeout(() => stop(options.timedOut()), timeoutMs);
    const cancel = (): void => stop(options.cancelled());
    for (const signal of signals) asLightSignal(signal).addEventListener('abort', cancel);

    function release(): void {
      clearTimeout(timer);
      for (const signal of signals) asLightSignal(signal).removeEventListener('abort', cancel);
    }

    function stop(error: Error): void {
      release();
      reject(error);
      own.abort(error);
    }

    work({ signal: own, endsAt }).finally(release).then(resolve, reject);
  });
}
