// The project's own GraphQL Code Generator, in a process of its own. There its output cannot reach the protocol's
// stdout, its work holds up no call, and what Node cached of a config or schema in JavaScript ends with the process.
import { fork } from 'node:child_process';
import { statSync } from 'node:fs';
import type { Command } from 'commander';
import type { Steps } from './steps.js';

export { type ExistingOperation, operationsOf } from './operations.js';
export { fileSet, stepsBetween } from './patterns.js';
export type { Layout } from './plan.js';

const COMMAND = 'codegen-process';

export interface Request {
  step: keyof Steps;
  argument: unknown;
}

export type Reply = { value: unknown } | { error: string };

export interface CodegenProcess {
  /** One at a time. */
  run<Step extends keyof Steps>(step: Step, ...argument: Parameters<Steps[Step]>): ReturnType<Steps[Step]>;
  isAlive(): boolean;
  stop(): void;
}

export function addCodegenProcessCommand(program: Command): void {
  program.command(COMMAND, { hidden: true }).action(async () => (await import('./answer.js')).answerRequests());
}

/** While it is idle it keeps nothing alive, and it ends with this process. */
export function startCodegen(dir: string): CodegenProcess {
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`--dir ${dir} is not a folder.`);
  // Ctrl-C goes to a whole process group. In a group of its own, a write and its hooks can finish.
  const options = { cwd: dir, execArgv: [], detached: true, windowsHide: true };
  const child = fork(process.argv[1] as string, [COMMAND], { ...options, stdio: ['ignore', 2, 2, 'ipc'] });
  let settle: ((reply: Reply) => void) | undefined;
  child.on('message', (reply: Reply) => settle?.(reply));
  child.on('error', ({ message }) => settle?.({ error: `Codegen could not run: ${message}` }));
  child.on('exit', (code, signal) => settle?.({ error: `Codegen stopped with ${signal ?? `exit code ${code}`}.` }));

  function hold(how: 'ref' | 'unref'): void {
    child[how]();
    child.channel?.[how]();
  }
  hold('unref');

  async function run(step: keyof Steps, argument?: unknown): Promise<unknown> {
    hold('ref');
    const reply = await new Promise<Reply>((resolve) => {
      settle = resolve;
      child.send({ step, argument } satisfies Request);
    });
    hold('unref');
    if ('error' in reply) throw new Error(reply.error);
    return reply.value;
  }

  return { run: run as CodegenProcess['run'], isAlive: () => child.connected, stop: () => void child.kill() };
}
