import { spawnSync } from 'node:child_process';
import { root } from './paths.js';

/** A failure whose message says all that the reader needs, so it is shown without a stack. */
export class ScriptError extends Error {}

/** Runs a script's body, and turns a `ScriptError` into its message and a failing exit code. */
export async function main(body: () => void | Promise<void>): Promise<void> {
  try {
    await body();
  } catch (error) {
    if (!(error instanceof ScriptError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}

/** Runs a command in the checkout and shows its output on stderr, since `npm pack` prints its result on stdout. */
export function run(command: string, args: string[], env = process.env): void {
  const { status, error } = spawnSync(command, args, { cwd: root, env, stdio: ['ignore', 2, 2] });
  if (error) throw new ScriptError(`Could not run ${command}: ${error.message}`);
  if (status !== 0) throw new ScriptError(`Failed: ${command} ${args.join(' ')}`);
}

/** What a command prints, or undefined if it is missing or fails. */
export function outputOf(command: string, args: string[], env = process.env): string | undefined {
  const { status, stdout } = spawnSync(command, args, { cwd: root, env, encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

/** Runs the command that the script's own arguments spell, and takes its exit code. */
export function runCommandLine(invocation: string, makeEnv: () => NodeJS.ProcessEnv): void {
  const [command, ...args] = process.argv.slice(2);
  if (!command) throw new ScriptError(`Usage: ${invocation} COMMAND [ARGUMENT...]`);
  const { status, error } = spawnSync(command, args, { env: makeEnv(), stdio: 'inherit' });
  if (error) throw new ScriptError(`Could not run ${command}: ${error.message}`);
  process.exitCode = status ?? 1;
}
