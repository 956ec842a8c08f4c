// Builds `dist/`, skipping the parts that are up to date.
import { browserStep } from './build/browser.js';
import { runStep } from './build/step.js';
import { typescriptStep } from './build/typescript.js';
import { wasmStep } from './build/wasm.js';
import { main } from './support/process.js';

await main(async () => {
  await runStep(wasmStep);
  await runStep(typescriptStep);
  await runStep(browserStep);
});
