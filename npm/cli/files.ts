import { createReadStream, readFileSync, statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';

const MAX_MEBIBYTES = 64;
const MAX_BYTES = MAX_MEBIBYTES * 1024 * 1024;

/** A UTF-8 file's text, without its BOM. */
export async function readText(file: string): Promise<string> {
  const bytes = await readBytes(file).catch((cause: Error) => {
    throw new Error(`${file} cannot be read: ${cause.message}`, { cause });
  });
  if (bytes.length > MAX_BYTES) throw new Error(`${file} is larger than ${MAX_MEBIBYTES} MiB.`);
  // UTF-16 with no BOM can be valid UTF-8.
  if (bytes.includes(0)) throw new Error(`${file} is UTF-16 or binary. Save it as UTF-8.`);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error(`${file} is not UTF-8: it may be UTF-16 or a Windows code page. Save it as UTF-8.`, { cause });
  }
}

/** A stream is many times slower, but it can stop in a pipe or in a huge file. */
async function readBytes(file: string): Promise<Buffer> {
  const isSmall = isFile(file) && statSync(file).size <= MAX_BYTES;
  return isSmall ? readFileSync(file) : buffer(createReadStream(file, { end: MAX_BYTES }));
}

/** For a file that may go at any moment. */
export function textOrEmpty(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function parseJson(text: string, source: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`${source} is not valid JSON: ${(cause as Error).message}`, { cause });
  }
}

export function isJsonObjectText(text: string): boolean {
  return text.trimStart().startsWith('{');
}
