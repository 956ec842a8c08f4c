// Runs a command with the Rust toolchain on its PATH: `npm run with-rust -- cargo test`.
import { main, runCommandLine } from './support/process.js';
import { toolchainEnv } from './support/toolchain.js';

await main(() => runCommandLine('npm run with-rust --', toolchainEnv));
