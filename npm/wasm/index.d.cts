import type { createBindings } from './bindings.cjs';

/** The types of what crosses, which the build derives from the crate's. */
export type { Engine } from './bindings.cjs';

/** What the crate marks with `#[wasm_bindgen]`. */
export type Exports = ReturnType<typeof createBindings>;

/** A fresh instance of the engine. A panic or a stack overflow ruins an instance, so use each for one run. */
export function instantiate(): Exports;
