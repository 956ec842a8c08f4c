// `#wasm`. The build copies this file to `dist/wasm/`, beside the engine and its bindings.
// It is CommonJS so that the ESM and CommonJS builds share one compiled module.
'use strict';

const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { createBindings } = require('./bindings.cjs');

let compiled;

exports.instantiate = function instantiate() {
  compiled ??= new WebAssembly.Module(readFileSync(join(__dirname, 'engine.wasm')));
  const bindings = createBindings();
  bindings.initSync({ module: compiled });
  return bindings;
};
