// Finds or installs what builds the engine: Rust with the WASM target, wasm-pack and wasm-bindgen.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './paths.js';
import { outputOf, run, ScriptError } from './process.js';
import { cache, type Env, findOrInstall, isInstalled, type Program, withBinOf } from './programs.js';

export const WASM_TARGET = 'wasm32-unknown-unknown';
const RUST_VERSION = '1.96.0';
const WASM_PACK_VERSION = '0.14.0';

const RUST: Program = {
  title: `Rust ${RUST_VERSION} and wasm-pack`,
  folder: `rust-${RUST_VERSION}`,
  condaPackages: [`rust=${RUST_VERSION}`, `rust-std-${WASM_TARGET}=${RUST_VERSION}`, `wasm-pack=${WASM_PACK_VERSION}`],
  isUsable: canBuildWasm,
};

/** The environment with the whole toolchain on its PATH. Installs what is missing. */
export function toolchainEnv(): Env {
  return withWasmBindgen(withRustAndWasmPack(process.env));
}

function withRustAndWasmPack(env: Env): Env {
  const found = findOrInstall(RUST, env);
  if (found) return found;

  if (!hasWasmTarget(env)) addWasmTarget(env);
  return isInstalled('wasm-pack', env) ? env : withCrate('wasm-pack', WASM_PACK_VERSION, env);
}

/** The CLI reads only what the same version of the library wrote. */
function withWasmBindgen(env: Env): Env {
  const lock = readFileSync(join(root, 'Cargo.lock'), 'utf8');
  const version = /^name = "wasm-bindgen"\s+version = "(.+)"/m.exec(lock)?.[1];
  if (!version) throw new ScriptError('Cargo.lock does not list wasm-bindgen. Restore it from git.');
  const isOnPath = outputOf('wasm-bindgen', ['--version'], env)?.split(' ')[1] === version;
  return isOnPath ? env : withCrate('wasm-bindgen-cli', version, env);
}

function addWasmTarget(env: Env): void {
  if (!isInstalled('rustup', env)) {
    throw new ScriptError(
      `Building graphql-codegen-mcp from source needs Rust with the ${WASM_TARGET} target.\n` +
        'Install rustup (https://rustup.rs) or micromamba (https://mamba.readthedocs.io), then run this again: ' +
        'the build sets up the rest.',
    );
  }
  console.error(`Adding the ${WASM_TARGET} target with rustup`);
  run('rustup', ['target', 'add', WASM_TARGET], env);
}

export function withCrate(name: string, version: string, env: Env): Env {
  const prefix = join(cache, `${name}-${version}`);
  if (!existsSync(join(prefix, 'bin'))) {
    console.error(`Installing ${name} ${version} in ${prefix}. This happens once, and takes a minute or two.`);
    // A debug build takes a sixth of the time, and is fast enough for one small crate.
    run('cargo', ['install', name, '--version', version, '--locked', '--debug', '--root', prefix], env);
  }
  return withBinOf(prefix, env);
}

function canBuildWasm(env: Env): boolean {
  return hasWasmTarget(env) && isInstalled('wasm-pack', env);
}

/** rustc names the target's folder whether or not it is installed. */
function hasWasmTarget(env: Env): boolean {
  const folder = outputOf('rustc', ['--print', 'target-libdir', '--target', WASM_TARGET], env);
  return folder !== undefined && existsSync(folder);
}
