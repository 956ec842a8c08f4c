/** Calls `build` the first time, and gives the same value from then on. */
export function once<T extends object | string>(build: () => T): () => T {
  let value: T | undefined;
  return () => {
    value ??= build();
    return value;
  };
}

/** Works out each object's value once, and keeps it for as long as the object lives. */
export function memoized<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key) as Value;
  };
}

type Built = () => object;

const forwardToBuilt: ProxyHandler<{ built: Built }> = {
  get: ({ built }, key) => Reflect.get(built(), key),
  set: ({ built }, key, value) => Reflect.set(built(), key, value),
  has: ({ built }, key) => Reflect.has(built(), key),
  ownKeys: ({ built }) => Reflect.ownKeys(built()),
  getPrototypeOf: ({ built }) => Reflect.getPrototypeOf(built()),
  defineProperty: ({ built }, key, descriptor) => Reflect.defineProperty(built(), key, descriptor),
  getOwnPropertyDescriptor({ built }, key) {
    const descriptor = Reflect.getOwnPropertyDescriptor(built(), key);
    // A proxy may call a property fixed only if its own target has it.
    return descriptor && { ...descriptor, configurable: true };
  },
};

/** Stands for the schema that `build` gives, and builds it on first use. */
export function lazy<Schema>(build: () => object): Schema {
  return new Proxy({ built: once(build) }, forwardToBuilt) as Schema;
}
