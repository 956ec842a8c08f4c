/** Over plain HTTP, anyone on the path could swap the keys or read the secrets. */
export function secureUrl(value: unknown): URL | undefined {
  const url = httpUrl(value);
  return url?.protocol === 'https:' || isLoopbackName(url?.hostname ?? '') ? url : undefined;
}

/** Of a host name from `URL`, which has one spelling for each address. workerd has no `net.BlockList`. */
export function isLoopbackName(hostname: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\]|\[::ffff:7f[\da-f]{2}:[\da-f]+\])$/.test(hostname);
}

export function httpUrl(value: unknown): URL | undefined {
  if (typeof value !== 'string' || !URL.canParse(value)) return undefined;
  const url = new URL(value);
  return /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}

export function withoutLastSlash(path: string): string {
  return path.endsWith('/') ? path.slice(0, -1) : path;
}
