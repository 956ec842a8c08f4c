// Tells a client that asks for it how a call is getting on, so that it does not give up on a slow one.
import type { ProgressNotification } from '@modelcontextprotocol/server';
import type { ProgressReport, ReportProgress } from '../runtime/operation/index.js';

const SILENCE_MS = 2000;

/** Progress must rise with each notice. A step this small leaves room for whatever the tool reports next. */
const LEAST_STEP = 0.001;

/** Notifies of each report, and of each silence, until `run` has ended. */
export function withProgress<Result>(
  progressToken: string | number,
  notify: (notification: ProgressNotification) => void,
  run: (report: ReportProgress) => Promise<Result>,
): Promise<Result> {
  const startedAt = performance.now();
  let latest: ProgressReport = {};
  let sent: number | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined = setTimeout(send, SILENCE_MS);

  function send(): void {
    clearTimeout(timer);
    timer = setTimeout(send, SILENCE_MS);
    const {
      progress = 0,
      total = 0,
      message = `${Math.round((performance.now() - startedAt) / 1000)} s so far`,
    } = latest;
    const least = sent === undefined ? 0 : sent + Math.max(LEAST_STEP, sent * Number.EPSILON);
    sent = Number.isFinite(progress) && progress > (sent ?? 0) ? progress : least;
    const hasTotal = Number.isFinite(total) && total > 0 && total >= sent;
    const params = { progress: sent, ...(hasTotal && { total }), message: String(message).toWellFormed() };
    notify({ method: 'notifications/progress', params: { progressToken, ...params } });
  }

  return run((report) => {
    latest = { ...latest, ...report };
    if (timer !== undefined) send();
  }).finally(() => {
    clearTimeout(timer);
    timer = undefined;
  });
}
