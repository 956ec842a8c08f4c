// A client cancels in a request of its own, which names the call by an id that every client counts from 0.
import { type Caller, callerKey } from '../../../runtime/operation/index.js';
import { InFlight, valueAt } from '../../../support/index.js';
import type { ResolvedPost } from '../inbound.js';
import { sessionOf } from './session.js';

export interface Cancellations {
  /** Has a cancellation of this request call `cancel`, until the function returned is called. */
  onCancel(post: ResolvedPost, cancel: () => void): (() => void) | undefined;
  /** Does nothing for a message that is no cancellation. */
  takeCancellation(post: ResolvedPost): void;
}

export function createCancellations(): Cancellations {
  const running = new InFlight<{ id: unknown; caller: Caller; cancel(): void }>();
  const clientOf = (caller: Caller): string => JSON.stringify([sessionOf(caller), callerKey(caller)]);

  return {
    onCancel: ({ message, caller }, cancel) =>
      message && sessionOf(caller) ? running.add({ id: message.id, caller, cancel }) : undefined,
    takeCancellation({ body, caller }) {
      if (valueAt(body, ['method']) !== 'notifications/cancelled') return;
      const [id, client] = [valueAt(body, ['params', 'requestId']), clientOf(caller)];
      for (const call of running.items()) if (call.id === id && clientOf(call.caller) === client) call.cancel();
    },
  };
}
