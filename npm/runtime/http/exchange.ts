// One guarded HTTP exchange, with the API or an identity provider. It follows no redirect, which would hand the headers
// to whichever host it names.
import { decodeUtf8, type Lease, parsedCost, type Signal } from '../../support/index.js';
import { decompress } from './decompress.js';
import { sendWithFetch } from './fetch.js';
import { sendOnPool } from './pool.js';
import type { Body, HttpAnswer, HttpRequest } from './types.js';

/** An answer of ordinary size never waits. */
const FREE_BYTES = 256 * 1024;

/** Ordinary records take up to eight times their text once they are parsed. */
const COST_PER_BYTE = 10;
const LEAST_MAX_COST = 100 * 1024 * 1024;

/** Reads the answer whatever its status, and rejects when no whole answer arrives. */
export async function exchange(request: HttpRequest, signal: Signal, lease?: Lease): Promise<HttpAnswer> {
  const { client, maxResponseBytes } = request;
  const chunks: Uint8Array[] = [];
  let size = 0;
  const body: Body = {
    isTooLarge: false,
    add(chunk) {
      chunks.push(chunk);
      size += chunk.byteLength;
      body.isTooLarge = size > maxResponseBytes;
      return size <= FREE_BYTES || body.isTooLarge ? undefined : lease?.read(chunk.byteLength, signal);
    },
  };
  const { status, headers } = await (client === 'pool' ? sendOnPool : sendWithFetch)(request, body, signal);
  const refused = (tooLarge: HttpAnswer['tooLarge']): HttpAnswer => ({
    status,
    headers,
    body: '',
    tooLarge,
    isUtf8: false,
  });
  if (body.isTooLarge) return refused('bytes');

  // `fetch` has inflated it already.
  const encoding = client === 'pool' ? headers.get('content-encoding') : null;
  let plain = size <= FREE_BYTES ? decompress(chunks, encoding, Math.min(FREE_BYTES, maxResponseBytes)) : undefined;
  const isLarge = !plain;
  if (isLarge) await lease?.turnToParse(signal);
  plain ??= decompress(chunks, encoding, maxResponseBytes);
  if (!plain) return refused('bytes');

  const text = decodeUtf8(plain);
  // The platform may keep `body` for as long as the connection.
  chunks.length = 0;
  if (isLarge && parsedCost(text ?? '') > Math.max(maxResponseBytes * COST_PER_BYTE, LEAST_MAX_COST))
    return refused('values');
  return { status, headers, body: text ?? '', tooLarge: false, isUtf8: text !== undefined };
}
