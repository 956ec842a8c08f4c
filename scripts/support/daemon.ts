import { type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { ScriptError } from './process.js';

const START_TIMEOUT_MS = 90_000;

/** Starts a server and waits until `isReady`. Gives the function that stops it. */
export async function startDaemon(
  [command, ...args]: [string, ...string[]],
  options: SpawnOptions,
  isReady: () => boolean | Promise<boolean>,
): Promise<() => Promise<void>> {
  const child = spawn(command, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const closed = once(child, 'close');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      output += text;
    });
  }
  async function stop(): Promise<void> {
    child.kill();
    await closed;
  }

  const deadline = performance.now() + START_TIMEOUT_MS;
  while (!(await isReady())) {
    if (child.exitCode !== null || child.signalCode || performance.now() > deadline) {
      await stop();
      throw new ScriptError(`${command} did not start:\n${output}`);
    }
    await sleep(100);
  }
  return stop;
}
