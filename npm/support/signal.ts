// On Node, an `AbortSignal` is slow to make and keeps all of its call from being collected young. So a call's own
// signals are of this lighter kind, and a real one is made only for code that needs one.

/** What the path of a call uses of an `AbortSignal`. */
export interface Signal {
  readonly aborted: boolean;
  readonly reason: unknown;
  throwIfAborted(): void;
  addEventListener(type: 'abort', listener: () => void): void;
  removeEventListener(type: 'abort', listener: () => void): void;
}

/** A signal that is its own controller. */
export class LightSignal implements Signal {
  aborted = false;
  reason: unknown;
  #listeners: (() => void)[] = [];

  abort(reason: unknown = new DOMException('This operation was aborted', 'AbortError')): void {
    if (this.aborted) return;
    this.aborted = true;
    this.reason = reason;
    for (const listener of this.#listeners) listener();
  }

  throwIfAborted(): void {
    if (this.aborted) throw this.reason;
  }

  addEventListener(_type: 'abort', listener: () => void): void {
    this.#listeners.push(listener);
  }

  removeEventListener(_type: 'abort', listener: () => void): void {
    this.#listeners = this.#listeners.filter((other) => other !== listener);
  }
}

const followers = new WeakMap<Signal, LightSignal>();

/** One real listener for each real signal: Node warns of a leak at eleven, and a tool may run more calls than that at once. */
export function asLightSignal(signal: Signal): LightSignal {
  const known = signal instanceof LightSignal ? signal : followers.get(signal);
  if (known) return known;
  const light = new LightSignal();
  followers.set(signal, light);
  follow(signal, light);
  return light;
}

export function asAbortSignal(signal: Signal): AbortSignal {
  const controller = new AbortController();
  follow(signal, controller);
  return controller.signal;
}

function follow(signal: Signal, follower: { abort(reason: unknown): void }): void {
  if (signal.aborted) follower.abort(signal.reason);
  else signal.addEventListener('abort', () => follower.abort(signal.reason));
}
