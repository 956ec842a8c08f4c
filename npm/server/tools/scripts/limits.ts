export const LIMITS = {
  /** From the call to its result, the wait for a turn included. Clients usually give up at 60 s. */
  timeMs: 30_000,
  computingMs: 10_000,
  memoryBytes: 64 * 1024 * 1024,
  calls: 1000,
  callsAtOnce: 8,
  scriptsAtOnce: 4,
  scriptsWaiting: 16,
  codeLength: 50_000,
  argumentsLength: 1_000_000,
  textLength: 2000,
  shown: 10,
  shownLength: 1_000_000,
  rows: 5000,
  columns: 50,
  labels: 500,
  series: 8,
};
