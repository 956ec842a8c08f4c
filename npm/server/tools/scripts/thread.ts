// Starts the sandbox: a fresh thread for each script. Node's modules are not imported, so that any platform can bundle this.
import type { Call, Ending, Job, Reply } from '../../../sandbox/index.js';
import type { Signal } from '../../../support/index.js';

/** Resolves when the script ends. Aborting `signal` ends it at once, and rejects with the reason. */
export async function runInSandbox(file: string, job: Job, signal: Signal, answer: (call: Call) => Promise<Reply>) {
  signal.throwIfAborted();
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  // The server's preloaded modules and its environment have no business there.
  const worker = new Worker(file, { workerData: job, execArgv: [], env: {} });
  const ended = new Promise<Ending>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.on('error', reject).on('message', async (message: Call | Ending) => {
      if ('logs' in message) resolve(message);
      else worker.postMessage(await answer(message));
    });
  });
  return ended.finally(() => worker.terminate());
}
