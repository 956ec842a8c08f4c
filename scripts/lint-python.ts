// The emitter's support files are parts of one module, so the example's generated module stands for them.
import { main, run } from './support/process.js';
import { pythonTools } from './support/python.js';

const EXAMPLE = 'examples/clinic/python';

await main(() => {
  const { ruff, mypy } = pythonTools();
  run(ruff, ['check', EXAMPLE]);
  run(ruff, ['format', '--check', EXAMPLE]);
  run(mypy, ['--strict', '--cache-dir=.tmp/mypy', EXAMPLE]);
});
