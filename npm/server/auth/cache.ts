import { LruMap } from 'toad-cache';

export interface Expiring<Value> {
  value: Value;
  /** In milliseconds since the epoch. */
  expiresAt: number;
}

/** Workers abandon a request's promises when its client leaves, so a load may never settle. */
const MAX_PENDING_MS = 30_000;

/** Concurrent readers of a key share one load. A failure is not kept. Past `maxEntries`, the least recent one goes. */
export function createCache<Value>(maxEntries: number) {
  type Entry = Expiring<Promise<Value>> & { loaded?: Value };
  const entries = new LruMap<Entry>(maxEntries);

  return {
    get(key: string, load: () => Promise<Expiring<Value>>): Promise<Value> {
      const known = entries.get(key);
      if (known && Date.now() < known.expiresAt) return known.value;
      const loading = load().then(({ value, expiresAt }) => {
        Object.assign(entry, { loaded: value, expiresAt });
        return value;
      });
      loading.catch(() => entries.get(key) === entry && entries.delete(key));
      const entry: Entry = { value: loading, expiresAt: Date.now() + MAX_PENDING_MS };
      // To the library, a size of 0 is no limit.
      if (maxEntries > 0) entries.set(key, entry);
      return loading;
    },
    /** Forgets a value, unless another has taken its place or is loading. */
    drop(key: string, value: Value): void {
      if (entries.get(key)?.loaded === value) entries.delete(key);
    },
  };
}

/** Loads on first use, and again only after a failure. */
export function loadOnce<Value>(load: () => Promise<Value>): () => Promise<Value> {
  const cache = createCache<Value>(1);
  return () => cache.get('', async () => ({ value: await load(), expiresAt: Number.POSITIVE_INFINITY }));
}
