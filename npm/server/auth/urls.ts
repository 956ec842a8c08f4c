/** Over plain HTTP, anyone on the path could swap the keys or read the secrets. */
export function secureUrl(value: unknown): URL | undefined {
  const url = httpUrl(value);
  return url?.protocol === 'https:' || /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url?.hostname ?? '')
    ? url
    : undefined;
}

export function httpUrl(value: unknown): URL | undefined {
  if (typeof value !== 'string' || !URL.canParse(value)) return undefined;
  const url = new URL(value);
  return /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}
