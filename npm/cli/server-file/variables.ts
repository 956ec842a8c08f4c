import { isObject } from '../../support/index.js';

export function withVariables(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withVariables);
  if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([key, it]) => [key, withVariables(it)]));
  if (typeof value !== 'string') return value;
  return value.replace(/\$\{(\w+)(?::-([^}]*))?\}/g, (_, name: string, fallback: string | undefined) => {
    const filled = process.env[name] || fallback;
    if (filled === undefined) throw new Error(`The environment variable ${name} is not set.`);
    return filled;
  });
}
