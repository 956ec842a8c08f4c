import { once } from './lazy.js';

/** The most UTF-8 that one UTF-16 unit takes. */
export const MAX_BYTES_PER_UNIT = 3;

/** The start of a long text, and an ellipsis. `maxLength` counts UTF-16 units. */
export function clip(text: string, maxLength: number): string {
  return text.length > maxLength ? `${text.slice(0, maxLength).toWellFormed()}…` : text;
}

// One fault repeated in each row of a long list must not flood a model's context.
export const MAX_LISTED = 10;
const MAX_QUOTED_LENGTH = 500;

/** A line for each of the first few items, each after a line break. */
export function bulleted<T>(items: readonly T[], describe: (item: T) => string): string {
  const lines = items.slice(0, MAX_LISTED).map(describe);
  if (items.length > MAX_LISTED) lines.push(`and ${items.length - MAX_LISTED} more`);
  return lines.map((line) => `\n- ${line}`).join('');
}

/** As much of someone else's text as a message may hold. */
export function quote(text: string): string {
  return clip(text, MAX_QUOTED_LENGTH);
}

/** The start of a text, in whole characters. */
export function limitText(text: string, maxBytes: number): string {
  const { read } = new TextEncoder().encodeInto(
    text,
    new Uint8Array(Math.min(maxBytes, text.length * MAX_BYTES_PER_UNIT)),
  );
  return text.slice(0, read);
}

export function byteLength(text: string): number {
  // Node counts without making a copy.
  return globalThis.Buffer?.byteLength(text) ?? new TextEncoder().encode(text).length;
}

/** Gives `undefined` for bytes that are not UTF-8. */
export function decodeUtf8(chunks: Uint8Array[]): string | undefined {
  try {
    return utf8().decode(chunks.length === 1 ? chunks[0] : concatBytes(chunks));
  } catch {
    return undefined;
  }
}

const utf8 = /* @__PURE__ */ once(() => new TextDecoder('utf-8', { fatal: true }));

export function concatBytes(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** In hexadecimal. */
export async function sha256(content: string | Uint8Array<ArrayBuffer>): Promise<string> {
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
  const digest = await crypto.subtle.digest('SHA-256', bytes);
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Stands where a secret was. */
export const REDACTED = '[redacted]';

/** With no BOM or CRLF. Gives nothing for what is not UTF-8 text; UTF-16 can pass for UTF-8, but for its zeros. */
export function decodeTextFile(bytes: Uint8Array): string | undefined {
  return bytes.includes(0) ? undefined : decodeUtf8([bytes])?.replaceAll('\r\n', '\n');
}
