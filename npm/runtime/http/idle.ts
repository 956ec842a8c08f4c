import { afterIo } from '../../support/index.js';

/** Less than any server's keep-alive timeout. */
const LONG_PAUSE_MS = 1000;

let lastRequestAt = 0;

/**
 * After the process was blocked or frozen, a client would send on a pooled connection that the API has closed in the
 * meantime, and a mutation cannot be sent again. A few turns of the event loop let it run its timers and see the close.
 */
export async function dropClosedConnections(): Promise<void> {
  if (Date.now() - lastRequestAt > LONG_PAUSE_MS) {
    for (let turn = 0; turn < 4; turn++) await afterIo();
  }
  lastRequestAt = Date.now();
}
