import { expect, onTestFinished, test, vi } from 'vitest';
import type { ReportProgress } from '../runtime/operation/index.js';
import { withProgress } from './progress.js';

test('progress rises through silences and reports, and ends with the call', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const sent: unknown[] = [];
  let report: ReportProgress | undefined;
  await withProgress(
    0,
    ({ params }) => sent.push([params.progress, params.total, params.message]),
    async (given) => {
      report = given;
      vi.advanceTimersByTime(4000);
      report?.({ progress: 1, total: 2, message: 'Half' });
      vi.advanceTimersByTime(2000);
      report?.({ progress: 2 });
      report?.({ progress: Number.NaN, message: 'Over' });
    },
  );
  report?.({ progress: 9 });
  expect(vi.getTimerCount()).toBe(0);
  expect(sent).toEqual([
    [0, undefined, '2 s so far'],
    [0.001, undefined, '4 s so far'],
    [1, 2, 'Half'],
    [1.001, 2, 'Half'],
    [2, 2, 'Half'],
    [2.001, undefined, 'Over'],
  ]);
});
