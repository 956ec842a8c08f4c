// A client cancels in a request of its own, which names the call by an id that every client counts from 0.
import { callerKey } from '../../../runtime/operation/index.js';
import { InFlight, valueAt } from '../../../support/index.js';
import type { ResolvedPost } from '../inbound.js';
import type { Releases } from '../responses.js';
import { sessionOf } from './session.js';

export class Cancellations {
  readonly #running = new InFlight<ResolvedPost>();

  /** Has a cancellation of this request abort its signal. */
  watch(post: ResolvedPost, releases: Releases): void {
    if (post.message && sessionOf(post.caller)) releases.push(this.#running.add(post));
  }

  /** It gives no response: the SDK does that, as for any notification. */
  take(post: ResolvedPost): undefined {
    const { body } = post;
    if (valueAt(body, ['method']) !== 'notifications/cancelled') return;
    const named = this.#running.items().filter(({ message }) => message?.id === valueAt(body, ['params', 'requestId']));
    for (const call of named) if (clientOf(call) === clientOf(post)) call.request.signal.abort();
  }
}

function clientOf({ caller, tools }: ResolvedPost): string {
  return JSON.stringify([sessionOf(caller), callerKey(caller), tools.set]);
}
