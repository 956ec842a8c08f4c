import { once } from '../../support/index.js';
import type { RawAnswer } from './types.js';
import { importUnbundled } from './unbundled.js';

const zlib = /* @__PURE__ */ once(() => importUnbundled<typeof import('node:zlib')>('node:zlib'));

const KNOWN_CODING = /^((x-)?gzip|deflate|br|identity)$/;
/** As in `fetch`. Each costs a pass over the whole answer. */
const MAX_CODINGS = 5;

/** It blocks, as parsing the text will, so that only one answer at a time takes its full size. */
export async function decompress(answer: RawAnswer, maxBytes: number): Promise<RawAnswer> {
  const codings = (answer.headers.get('content-encoding') ?? '').toLowerCase().split(/\s*,\s*/);
  const isReadable = codings.length <= MAX_CODINGS && codings.every((coding) => KNOWN_CODING.test(coding));
  if (!answer.chunks?.length || !isReadable) return answer;
  const { gunzipSync, inflateSync, inflateRawSync, brotliDecompressSync, constants } = await zlib();

  // As lenient as `fetch`: some servers leave off the stream's ending, and some the wrapper of `deflate`.
  function decode(bytes: Buffer, coding: string): Buffer {
    if (coding === 'identity') return bytes;
    const finishFlush = coding === 'br' ? constants.BROTLI_OPERATION_FLUSH : constants.Z_SYNC_FLUSH;
    const inflate = ((bytes[0] ?? 0) & 0x0f) === 8 ? inflateSync : inflateRawSync;
    const decoder = coding === 'br' ? brotliDecompressSync : coding === 'deflate' ? inflate : gunzipSync;
    return decoder(bytes, { finishFlush, maxOutputLength: maxBytes });
  }

  try {
    return { ...answer, chunks: [codings.reduceRight(decode, Buffer.concat(answer.chunks))] };
  } catch (error) {
    if ((error as { code?: string }).code === 'ERR_BUFFER_TOO_LARGE') return { ...answer, chunks: undefined };
    throw error;
  }
}
