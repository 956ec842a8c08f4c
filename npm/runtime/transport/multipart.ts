// A request with files, by the GraphQL multipart request spec. It is bytes, so that every client can send it, and again.
import { concatBytes } from '../../support/index.js';
import type { Upload } from '../operation/index.js';
import type { HeaderValues } from './headers.js';

/** A browser can post a form across origins, so Apollo's and Yoga's CSRF guards want a header that it could not add. */
const CSRF_HEADERS = { 'apollo-require-preflight': 'true', 'x-graphql-yoga-csrf': 'true' };

/** `operations` is the request's JSON, with null in place of each file. */
export function multipart(
  operations: string,
  uploads: readonly Upload[],
): { body: Uint8Array<ArrayBuffer>; headers: HeaderValues } {
  const boundary = crypto.randomUUID();
  const encode = (text: string): Uint8Array => new TextEncoder().encode(text);
  const part = (headers: string, content: Uint8Array): Uint8Array[] => [
    encode(`--${boundary}\r\nContent-Disposition: form-data; ${headers}\r\n\r\n`),
    content,
    encode('\r\n'),
  ];
  const map = Object.fromEntries(uploads.map(({ path }, index) => [index, [['variables', ...path].join('.')]]));
  const body = concatBytes([
    ...part('name="operations"', encode(operations)),
    ...part('name="map"', encode(JSON.stringify(map))),
    ...uploads.flatMap(({ name, mimeType, bytes }, index) =>
      part(`name="${index}"; filename="${escaped(name)}"\r\nContent-Type: ${mimeType}`, bytes),
    ),
    encode(`--${boundary}--\r\n`),
  ]);
  return { body, headers: { ...CSRF_HEADERS, 'content-type': `multipart/form-data; boundary=${boundary}` } };
}

/** As browsers escape a quote or a line break. Some parsers would also take a backslash as an escape. */
function escaped(name: string): string {
  return name.replace(/["\\\p{Cc}]/gu, encodeURIComponent);
}
