import type { Signal } from '../support/index.js';

/**
 * Gives `run` a signal that follows the request's only until `run` settles. Over HTTP the SDK also aborts that of a
 * request that it has answered, which would cut off what a handler left in the background.
 */
export async function whileRunning<Result>(
  requests: readonly Signal[],
  run: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const abort = (): void => controller.abort(requests.find(({ aborted }) => aborted)?.reason);
  if (requests.some(({ aborted }) => aborted)) abort();
  for (const request of requests) request.addEventListener('abort', abort);
  try {
    return await run(controller.signal);
  } finally {
    for (const request of requests) request.removeEventListener('abort', abort);
  }
}
