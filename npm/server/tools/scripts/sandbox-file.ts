// Node's modules are not imported, so that any platform can bundle this.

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
