import { checkInteger, checkTimeout } from '../support/index.js';

export interface LimitOptions {
  /** For the whole call: the `headers` function, every attempt, the waits between them and the body. 20 s by default. */
  timeoutMs?: number | undefined;
  /** The most bytes of an answer to read, counted after decompression. 10 MiB by default. */
  maxResponseBytes?: number | undefined;
  /** How many more times a query is sent after a network error, 429, 502, 503 or 504. 2 by default. */
  retries?: number | undefined;
}

type Limits = Record<keyof LimitOptions, number>;

export function settleLimits(options: LimitOptions, owner = 'createRuntime'): Limits {
  const { timeoutMs = 20_000, maxResponseBytes = 10 * 1024 * 1024, retries = 2 } = options;
  return {
    timeoutMs: checkTimeout(`${owner}: \`timeoutMs\``, timeoutMs),
    maxResponseBytes: checkInteger(`${owner}: \`maxResponseBytes\``, maxResponseBytes, 1),
    retries: checkInteger(`${owner}: \`retries\``, retries, 0, 100),
  };
}
