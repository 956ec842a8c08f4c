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

/** Throws where no script could run. */
export function sandboxFile(): string {
  const refusal = (reason: string, cause?: unknown): Error =>
    new TypeError(`\`scripts\` cannot run here: ${reason}.`, { cause });
  if (!globalThis.process?.getBuiltinModule || globalThis.navigator?.userAgent === 'Cloudflare-Workers') {
    throw refusal('it needs the worker threads of Node');
  }
  if (!('WebAssembly' in globalThis)) throw refusal('it needs WebAssembly, which --jitless turns off');
  if (process.permission?.has('worker') === false) throw refusal('it needs --allow-worker');
  try {
    // By the package's name, which also finds it from a bundle.
    const { resolve } = process.getBuiltinModule('node:module').createRequire(import.meta.url);
    const manifest = resolve('graphql-codegen-mcp/package.json');
    return process.getBuiltinModule('node:path').join(manifest, '../dist/sandbox/index.js');
  } catch (error) {
    throw refusal('its sandbox cannot be bundled. Install graphql-codegen-mcp beside the bundle', error);
  }
}
