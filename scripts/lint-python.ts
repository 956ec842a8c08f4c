// The emitter's support files are parts of one module, so names and types are checked in generated modules:
// the example's here, and one for each part in tests/python/support-code.test.ts. Those are not formatted, and the parts are.
import { main, run } from './support/process.js';
import { pythonTools } from './support/python.js';

const EXAMPLE = 'examples/clinic/python';
const STRAWBERRY = ['examples/no-code/api.py', 'tests/shipping/client.py'];
const SUPPORT = 'crate/src/emit/python/support';

await main(() => {
  const { ruff, mypy } = pythonTools();
  run(ruff, ['check', EXAMPLE, ...STRAWBERRY]);
  run(ruff, ['format', '--check', EXAMPLE, ...STRAWBERRY, SUPPORT]);
  run(mypy, ['--strict', '--cache-dir=.tmp/mypy', EXAMPLE]);
});
