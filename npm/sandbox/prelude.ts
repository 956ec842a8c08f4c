import { RUN_ASYNC } from './source.js';

/**
 * Runs inside QuickJS, before the script, and gives it `tools`, `show` and `console`. The script can change all that this
 * uses, so no limit is kept here.
 */
export const PRELUDE = `(host, toolNames) => {
  const { parse, stringify } = JSON;
  const { Promise } = globalThis;
  const pending = new Map();
  let nextId = 0;

  // JSON.stringify would quietly turn each of these into null or {}.
  function plain(key, value) {
    const type = typeof value;
    if (type === 'string' || type === 'boolean' || type === 'undefined') return value;
    if (value === null && !(this[key] instanceof Date)) return value;
    if (type === 'bigint') return String(value);
    if (value instanceof Set) return [...value];
    if (value instanceof Error) return value.message;
    const place = key === '' ? 'A value' : 'The value at ' + stringify(key);
    if (value === null) throw new TypeError(place + ' is an invalid date. Look for a missing field.');
    if (value instanceof Map) {
      const object = Object.fromEntries(value);
      // An object puts keys such as '12' first, in rising order, and keys that are objects all have the same text.
      const keys = Object.keys(object);
      const isSame = (key, index) => Object(key) !== key && String(key) === keys[index];
      return [...value.keys()].every(isSame) ? object : [...value];
    }
    if (value instanceof Promise) throw new TypeError(place + ' is a promise. Await it first.');
    if (type === 'number' && !Number.isFinite(value)) {
      throw new TypeError(place + ' is ' + value + '. Look for a missing field, or a division by zero.');
    }
    if (type === 'function') throw new TypeError(place + ' is a function. Call it, and use what it gives.');
    return type === 'object' && !Array.isArray(value) && Symbol.iterator in value ? [...value] : value;
  }

  // In an argument, a Map stands for an input object, which has no order.
  function plainArgument(key, value) {
    const isInput = value instanceof Map && [...value.keys()].every((inner) => Object(inner) !== inner);
    return isInput ? Object.fromEntries(value) : plain.call(this, key, value);
  }

  // The promises that nothing has awaited or chained to. Awaiting one of a subclass calls its then.
  const unhandled = new Set();
  class WatchedPromise extends Promise {
    constructor(executor) {
      unhandled.add(super(executor));
    }
    then(onValue, onError) {
      unhandled.delete(this);
      return super.then(onValue, onError);
    }
  }
  globalThis.Promise = WatchedPromise;
  globalThis.${RUN_ASYNC} = (body) => {
    const promise = Object.setPrototypeOf(body(), WatchedPromise.prototype);
    unhandled.add(promise);
    return promise;
  };

  const isProbe = (name) => typeof name === 'symbol' || name === 'then' || name === 'toJSON' || name === '__errors';

  // A misspelt key is only undefined, which would make a count or a filter quietly wrong. So the objects that tools
  // give under one key share a prototype, which notes what was looked for in them.
  const places = new Map();
  function placeNamed(name) {
    const [had, sought] = [new Set(), new Set()];
    const prototype = new Proxy({}, {
      get(inherited, key, object) {
        if (!(key in inherited || isProbe(key))) sought.add(key);
        return Reflect.get(inherited, key, object);
      },
      set(inherited, key, value, object) {
        had.add(key);
        return Reflect.set(inherited, key, value, object);
      },
    });
    places.set(name, { had, sought, prototype });
    return places.get(name);
  }

  function watched(value, name) {
    if (Array.isArray(value)) for (const item of value) watched(item, name);
    else if (typeof value === 'object' && value !== null) {
      const { had, prototype } = places.get(name) ?? placeNamed(name);
      for (const key in value) {
        had.add(key);
        if (typeof value[key] === 'object') watched(value[key], key);
      }
      Object.setPrototypeOf(value, prototype);
    }
    return value;
  }

  const missingKeys = () => [...places]
    .flatMap(([name, { had, sought }]) => [...sought].filter((key) => !had.has(key)).map((key) => name + '.' + key))
    .join(', ');

  // With no Intl, QuickJS would ignore the options.
  for (const method of ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString']) {
    Date.prototype[method] = () => {
      throw new TypeError(method + ' needs Intl. Use toISOString, or getUTCMonth and the like.');
    };
  }

  Number.prototype.toLocaleString = function (locales, options) {
    if (options) throw new TypeError('toLocaleString needs Intl. Use toFixed, or return the number.');
    return String(this);
  };
  String.prototype.localeCompare = function (other, ...settings) {
    return host.compare(String(this), String(other), stringify(settings));
  };

  function toolNamed(name) {
    return (args) => new WatchedPromise((resolve, reject) => {
      // Made now, so that it has the line of the call.
      const error = new Error();
      pending.set(nextId, { name, resolve, reject, error });
      const refusal = host.call(nextId++, name, stringify(args ?? {}, plainArgument), error.stack);
      if (refusal) throw new RangeError(refusal);
    });
  }

  function asText(value) {
    try {
      return typeof value === 'object' ? stringify(value, plain) : String(value);
    } catch (error) {
      return '(' + error.message + ')';
    }
  }

  // The server says why any other name is no tool.
  globalThis.tools = new Proxy(Object.fromEntries(parse(toolNames).map((name) => [name, toolNamed(name)])), {
    get: (known, name) => (name in known || isProbe(name) ? known[name] : toolNamed(name)),
  });
  const log = (...values) => host.log(values.map(asText).join(' '));
  globalThis.console = { log, info: log, warn: log, error: log, debug: log };

  const shower = (kind) => (given) => {
    const fault = host.show(kind, stringify(given ?? null, plain));
    if (fault) throw new TypeError('show.' + kind + ': ' + fault + '.');
  };
  globalThis.show = { table: shower('table'), chart: shower('chart'), file: shower('file') };

  function describe(error) {
    return [error instanceof Error ? String(error).replace(/^Error: /, '') : asText(error), String(error?.stack)];
  }

  return {
    async start(script) {
      try {
        host.succeed(stringify(await script(), plain));
      } catch (error) {
        host.fail(...describe(error));
      }
    },
    async review() {
      let first;
      for (const promise of unhandled) {
        Object.setPrototypeOf(promise, Promise.prototype).catch((error) => (first ??= describe(error)));
        // One at a time, to need no memory.
        await undefined;
      }
      host.report(missingKeys(), ...(first ?? []));
    },
    settle(id, isError, text) {
      const { name, resolve, reject, error } = pending.get(id);
      pending.delete(id);
      if (isError) reject(Object.assign(error, { message: text }));
      else resolve(watched(parse(text), name));
    },
  };
}`;
