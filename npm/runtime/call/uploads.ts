// Reads the files among a call's variables. It is loaded for the first call that has one.
import { readBase64, sha256, valueAt, withValueAt } from '../../support/index.js';
import { invalidArguments, messageOf } from '../errors/index.js';
import type { Upload } from '../operation/index.js';
import type { GivenFile, ReadArguments, Variables } from '../shape/index.js';
import type { Api } from './api.js';

const MAX_UPLOADS = 100;

export interface WithUploads {
  variables: Variables;
  uploads?: Upload[];
}

/**
 * In place of each file, the variables get what a person, a `confirm` function or an audit record may see of it. Its
 * hash is part of that, so an approval holds only for these bytes.
 */
export async function openUploads(api: Api, toolName: string, read: ReadArguments): Promise<WithUploads> {
  const { files = [] } = read;
  let { variables } = read;
  if (files.length > MAX_UPLOADS) {
    throw invalidArguments(toolName, [{ path: [], message: `a call may have at most ${MAX_UPLOADS} files` }]);
  }
  const uploads: Upload[] = [];
  let room = api.maxFileBytes;
  for (const path of files) {
    const given = valueAt(variables, path) as GivenFile;
    const refuse = (message: string): Error => invalidArguments(toolName, [{ path, message }]);
    const file = await contentOf(given, api, room).catch((error) => Promise.reject(refuse(messageOf(error))));
    if (!file || file.bytes.length > room) throw refuse(`a call's files may have ${api.maxFileBytes} bytes in all`);

    const { name, mimeType, bytes } = file;
    room -= bytes.length;
    uploads.push({ ...file, path });
    const source = given.path !== undefined && { path: given.path };
    const shown = { name, ...source, mimeType, bytes: bytes.length, sha256: await sha256(bytes) };
    variables = withValueAt(variables, path, shown);
  }
  return { variables, uploads };
}

async function contentOf(given: GivenFile, { readFile }: Api, room: number): Promise<Omit<Upload, 'path'> | undefined> {
  if (given.path !== undefined) {
    if (readFile) return readFile(given.path, room);
    throw new Error('this server reads no file by its path. Give { name, mimeType } with `text` or `base64`');
  }
  const { name, mimeType, text, base64 } = given;
  return { name, mimeType, bytes: base64 === undefined ? new TextEncoder().encode(text) : decode(base64) };
}

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(readBase64(base64)?.data ?? '');
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
