const KNOWN_CODING = /^((x-)?gzip|deflate|br|identity)$/;
/** As in `fetch`. Each costs a pass over the whole answer. */
const MAX_CODINGS = 5;

/** Gives nothing past `maxBytes`. It blocks, as parsing the text will, so that only one answer at a time takes its full size. */
export function decompress(chunks: Uint8Array[], encoding: string, maxBytes: number): Uint8Array[] | undefined {
  if (!encoding || chunks.length === 0) return chunks;
  const codings = encoding.toLowerCase().split(/\s*,\s*/);
  if (codings.length > MAX_CODINGS || !codings.every((coding) => KNOWN_CODING.test(coding))) return chunks;
  const { gunzipSync, inflateSync, inflateRawSync, brotliDecompressSync, constants } =
    process.getBuiltinModule('node:zlib');

  // As lenient as `fetch`: some servers leave off the stream's ending, and some the wrapper of `deflate`.
  function decode(bytes: Buffer, coding: string): Buffer {
    if (coding === 'identity') return bytes;
    const finishFlush = coding === 'br' ? constants.BROTLI_OPERATION_FLUSH : constants.Z_SYNC_FLUSH;
    const inflate = ((bytes[0] ?? 0) & 0x0f) === 8 ? inflateSync : inflateRawSync;
    const decoder = coding === 'br' ? brotliDecompressSync : coding === 'deflate' ? inflate : gunzipSync;
    return decoder(bytes, { finishFlush, maxOutputLength: maxBytes });
  }

  try {
    return [codings.reduceRight(decode, Buffer.concat(chunks))];
  } catch (error) {
    if ((error as { code?: string }).code === 'ERR_BUFFER_TOO_LARGE') return undefined;
    throw error;
  }
}
