// The files that go beside a result. Each leaves a short reference for the data, which also says if it was left out.
import { byteLength, isMimeType, readBase64 } from '../../support/index.js';
import type { FileContent } from '../result/index.js';

/** Model APIs refuse a request with many more images. */
const MAX_FILES = 100;

/** The images that model APIs take, by how their base64 starts. They refuse one whose type is given wrongly. */
const IMAGES = { 'image/png': 'iVBORw0KGg', 'image/jpeg': '/9j/', 'image/gif': 'R0lGOD', 'image/webp': 'UklGR' };

export type Attachment = { name?: string | undefined; uri?: string | undefined; mimeType: string } & (
  | { text: string; base64?: undefined }
  | { base64: string; text?: undefined }
);

export interface FileLimits {
  /** For all the files of one call. */
  maxFileBytes: number;
  /** False at a door that can pass on only text and JSON. */
  attachesFiles: boolean;
}

export class Attachments {
  readonly files: FileContent[] = [];
  #bytes = 0;

  constructor(private readonly limits: FileLimits) {}

  /** Gives the reference, or nothing for what is not a file. */
  add({ name = 'file', uri: ownUri, mimeType: given, text, base64 }: Attachment): string | undefined {
    const read = typeof base64 === 'string' ? readBase64(base64) : undefined;
    const body = read ? { blob: read.data } : typeof text === 'string' && { text: text.toWellFormed() };
    if (!body || !isMimeType(given)) return undefined;
    const size = read?.size ?? byteLength(text ?? '');
    const mimeType = trueType(read?.mimeType ?? given, read?.data);
    const what = `${mimeType}, ${size} bytes`;
    const obstacle = this.#obstacleTo(size);
    if (obstacle) return `[not attached, since ${obstacle}: ${what}]`;

    this.#bytes += size;
    const number = this.files.length + 1;
    const uri = ownUri?.toWellFormed() ?? `attachment://${number}/${encodeURIComponent(name.toWellFormed())}`;
    const isImage = read && Object.hasOwn(IMAGES, mimeType);
    this.files.push(
      isImage
        ? { type: 'image', data: read.data, mimeType }
        : { type: 'resource', resource: { uri, mimeType, ...body } },
    );
    return `[attachment ${number}: ${what}]`;
  }

  #obstacleTo(size: number): string | undefined {
    const { maxFileBytes, attachesFiles } = this.limits;
    if (!attachesFiles) return 'no file can be given here';
    if (this.files.length === MAX_FILES) return `a result has at most ${MAX_FILES} files`;
    return this.#bytes + size > maxFileBytes ? `a result's files may have ${maxFileBytes} bytes in all` : undefined;
  }
}

function trueType(mimeType: string, base64 = ''): string {
  if (!/^image\//i.test(mimeType)) return mimeType;
  return Object.entries(IMAGES).find(([, start]) => base64.startsWith(start))?.[0] ?? mimeType;
}
