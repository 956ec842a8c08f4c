export interface LimitOptions {
  /** For the whole call: the `headers` function, every attempt, the waits between them and the body. 20 s by default. */
  timeoutMs?: number | undefined;
  /** The most bytes of an answer to read, counted after decompression. 10 MiB by default. */
  maxResponseBytes?: number | undefined;
  /** How many more times a query is sent after a network error, 429, 502, 503 or 504. 2 by default. */
  retries?: number | undefined;
}

export type Limits = Record<keyof LimitOptions, number>;

/** `setTimeout` fires at once for anything longer. */
const MAX_TIMEOUT_MS = 2_147_483_647;

export function settleLimits(options: LimitOptions, owner = 'createRuntime'): Limits {
  const { timeoutMs = 20_000, maxResponseBytes = 10 * 1024 * 1024, retries = 2 } = options;
  return {
    timeoutMs: checkInteger(owner, 'timeoutMs', timeoutMs, 1, MAX_TIMEOUT_MS),
    maxResponseBytes: checkInteger(owner, 'maxResponseBytes', maxResponseBytes, 1, Number.MAX_SAFE_INTEGER),
    retries: checkInteger(owner, 'retries', retries, 0, 100),
  };
}

function checkInteger(owner: string, name: string, value: number, least: number, most: number): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new TypeError(`${owner}: \`${name}\` must be a whole number from ${least} to ${most}.`);
}
