// Runs the real host on the config in the first argument, and prints what loading and running its plugins cost.
import { readFileSync, writeFileSync } from 'node:fs';
import { executeCodegen } from '@graphql-codegen/cli';

const MB = 1e6;

// The process's peak hides the engine's memory under the host's and V8's own, so that is read apart.
let engineMemory;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    engineMemory = this.exports.memory;
  }
};

let start;
let ms = 0;
// The host loads and runs plugins side by side, so time is counted while any of them is busy.
let busy = 0;
async function timed(work) {
  if (busy++ === 0) start = performance.now();
  try {
    const result = work();
    return result instanceof Promise ? await result : result;
  } finally {
    if (--busy === 0) ms += performance.now() - start;
  }
}

async function pluginLoader(specifier) {
  // The host tries several prefixes, and goes on after a name that does not resolve.
  const url = import.meta.resolve(specifier);
  const loaded = await timed(() => import(url));
  return { ...loaded, plugin: (...args) => timed(() => loaded.plugin(...args)) };
}

const config = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const { result, error } = await executeCodegen({ ...config, pluginLoader });
if (error) throw error;
const peakMb = (process.resourceUsage().maxRSS * 1024) / MB;
const sample = { ms, peakMb, engineMb: (engineMemory?.buffer.byteLength ?? 0) / MB };
for (const { filename, content } of result) writeFileSync(filename, content);
console.log(JSON.stringify(sample));
