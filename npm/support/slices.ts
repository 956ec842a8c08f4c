import { sleep } from './wait.js';

/** Long work gives way to other requests this often. */
const SLICE_MS = 5;

/** It also meets the items that `use` adds to a set or a map on the way. */
export async function forEachInSlices<Item>(items: Iterable<Item>, use: (item: Item) => void): Promise<void> {
  let sliceStart = performance.now();
  for (const item of items) {
    use(item);
    if (performance.now() - sliceStart < SLICE_MS) continue;
    await sleep(0);
    sliceStart = performance.now();
  }
}
