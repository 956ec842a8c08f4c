/** Stores a value as the most recent one, and past `maxSize` forgets the least recent. */
export function setRecent<Key, Value>(map: Map<Key, Value>, key: Key, value: Value, maxSize: number): void {
  // A Map iterates in the order of insertion.
  map.delete(key);
  map.set(key, value);
  if (map.size > maxSize) map.delete(map.keys().next().value as Key);
}
