// A user's tests may fake the platform's timers, before or after they import us, and never advance them. So a wait
// ends when the fake fires or when its time has really passed, whichever is first.
import { memoized } from './lazy.js';

/** Only Node's own can be recognized. One that a tracer has wrapped passes for a fake, which is harmless. */
const mayBeFake = /* @__PURE__ */ memoized(
  (schedule: object) =>
    globalThis.process?.versions?.undici !== undefined &&
    ['MessageChannel', 'SharedArrayBuffer'].every((name) => name in globalThis) &&
    !/new (Timeout|Immediate)\(/.test(Function.prototype.toString.call(schedule)),
);

/** Calls `end` once, after `ms`. Gives the function that cancels it. */
export function startTimer(end: () => void, ms: number): () => void {
  // The fakes may be put in or taken away before it is cancelled.
  const clear = clearTimeout;
  if (!mayBeFake(setTimeout)) {
    const timer = setTimeout(end, ms);
    return () => clear(timer);
  }

  const timer = setTimeout(fire, ms);
  const cancelReal = startRealTimer(fire, ms);
  let isOver = false;
  function cancel(): void {
    if (isOver) return;
    isOver = true;
    clear(timer);
    cancelReal();
  }
  function fire(): void {
    if (isOver) return;
    cancel();
    end();
  }
  return cancel;
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => startTimer(resolve, ms));
}

/** Resolves after the I/O that is ready has been handled. It needs Node. */
export function afterIo(): Promise<void> {
  return new Promise((resolve) => (mayBeFake(setImmediate) ? startRealTimer(resolve, 0) : setImmediate(resolve)));
}

/** No library fakes the timeout of `Atomics.waitAsync`. It does not keep the process alive, so a port that listens does. */
function startRealTimer(end: () => void, ms: number): () => void {
  const cell = new Int32Array(new SharedArrayBuffer(4));
  const { port1: port } = new MessageChannel();
  port.addEventListener('message', () => {});
  Promise.resolve(Atomics.waitAsync(cell, 0, 0, Math.max(ms, 1)).value).then((outcome) => {
    port.close();
    if (outcome === 'timed-out') end();
  });
  return () => void Atomics.notify(cell, 0);
}
