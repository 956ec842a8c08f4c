import ipaddr from 'ipaddr.js';

/** Over plain HTTP, anyone on the path could swap the keys or read the secrets. */
export function secureUrl(value: unknown): URL | undefined {
  const url = httpUrl(value);
  return url?.protocol === 'https:' || isLoopbackName(url?.hostname ?? '') ? url : undefined;
}

/** Of a host name as `URL` spells it. */
export function isLoopbackName(hostname: string): boolean {
  const address = hostname.replace(/^\[|\]$/g, '');
  return hostname === 'localhost' || (ipaddr.isValid(address) && ipaddr.process(address).range() === 'loopback');
}

export function httpUrl(value: unknown): URL | undefined {
  if (typeof value !== 'string' || !URL.canParse(value)) return undefined;
  const url = new URL(value);
  return /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}
