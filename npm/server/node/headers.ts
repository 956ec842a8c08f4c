// The first `Headers` loads all of Node's `fetch`, and each costs a twentieth of a call. Most calls only look names up.
import type { IncomingHttpHeaders } from 'node:http';

/** Stands for the `Headers` of a request, and builds them when more is asked than `get` and `has`. */
export function lazyHeaders(given: IncomingHttpHeaders): Headers {
  const has = (name: string): boolean => Object.hasOwn(given, name.toLowerCase());
  const get = (name: string): string | null => (has(name) ? String(given[name.toLowerCase()]) : null);
  let built: Headers | undefined;
  // `Headers` refuses HTTP/2's pseudo-headers.
  const entries = (): [string, string][] =>
    Object.entries(given).flatMap(([name, value]) => (name.startsWith(':') ? [] : [[name, String(value)]]));

  return new Proxy(given as unknown as Headers, {
    getPrototypeOf: () => Headers.prototype,
    get(_, key) {
      if (!built && key === 'get') return get;
      if (!built && key === 'has') return has;
      built ??= new Headers(entries());
      const member = Reflect.get(built, key);
      return typeof member === 'function' ? member.bind(built) : member;
    },
  });
}
