// Runs a command with the Rust toolchain on its PATH: `npm run with-rust -- cargo test`.
import { spawnSync } from 'node:child_process';
import { main, ScriptError } from './support/process.js';
import { toolchainEnv } from './support/toolchain.js';

await main(() => {
  const [command, ...args] = process.argv.slice(2);
  if (!command) throw new ScriptError('Usage: npm run with-rust -- COMMAND [ARGUMENT...]');
  const { status, error } = spawnSync(command, args, { env: toolchainEnv(), stdio: 'inherit' });
  if (error) throw new ScriptError(`Could not run ${command}: ${error.message}`);
  process.exitCode = status ?? 1;
});
