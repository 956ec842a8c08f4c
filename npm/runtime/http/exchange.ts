// One guarded HTTP exchange, with the API or an identity provider. It follows no redirect, which would hand the headers
// to whichever host it names.
import { decodeUtf8, type Lease, parsedCost, type Signal } from '../../support/index.js';
import { decompress } from './decompress.js';
import { sendWithFetch } from './fetch.js';
import { sendOnPool } from './pool.js';
import type { HttpAnswer, HttpRequest } from './types.js';

/** An answer of ordinary size never waits. */
const FREE_BYTES = 256 * 1024;

/** Ordinary records take up to eight times their text once they are parsed. */
const COST_PER_BYTE = 10;
const LEAST_MAX_COST = 100 * 1024 * 1024;

/** Reads the answer whatever its status, and rejects when no whole answer arrives. */
export async function exchange(request: HttpRequest, signal: Signal, lease?: Lease): Promise<HttpAnswer> {
  const { client, maxResponseBytes } = request;
  const { status, headers, body } = await (client === 'pool' ? sendOnPool : sendWithFetch)(request, signal);
  const answer: HttpAnswer = { status, headers, body: '', tooLarge: false, isUtf8: false };
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.byteLength;
    if (size > maxResponseBytes) return { ...answer, tooLarge: 'bytes' };
    chunks.push(chunk);
    if (size > FREE_BYTES) await lease?.read(chunk.byteLength, signal);
  }
  signal.throwIfAborted();

  // `fetch` has inflated it already.
  const encoding = client === 'pool' ? String(headers['content-encoding'] ?? '') : '';
  let plain = size <= FREE_BYTES ? decompress(chunks, encoding, Math.min(FREE_BYTES, maxResponseBytes)) : undefined;
  const isLarge = !plain;
  if (isLarge) await lease?.turnToParse(signal);
  plain ??= decompress(chunks, encoding, maxResponseBytes);
  if (!plain) return { ...answer, tooLarge: 'bytes' };

  const text = decodeUtf8(plain);
  if (text === undefined) return answer;
  const maxCost = Math.max(maxResponseBytes * COST_PER_BYTE, LEAST_MAX_COST);
  if (isLarge && parsedCost(text) > maxCost) return { ...answer, tooLarge: 'values' };
  return { status, headers, body: text, tooLarge: false, isUtf8: true };
}
