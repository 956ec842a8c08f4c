/** A timer fires at once for anything longer. */
const MAX_TIMEOUT_MS = 2_147_483_647;

/** `option` is how the message names it. */
export function checkInteger(option: string, value: number, least: number, most = Number.MAX_SAFE_INTEGER): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new TypeError(`${option} must be a whole number from ${least} to ${most}.`);
}

export function checkTimeout(option: string, ms: number): number {
  return checkInteger(option, ms, 1, MAX_TIMEOUT_MS);
}

export function isListOfNames(value: unknown): boolean {
  return Array.isArray(value) && value.every((name) => typeof name === 'string');
}
