// Saves operations so that a whole folder of them can be the plugin's `documents`.
import { accessSync, constants, mkdirSync } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Kind } from 'graphql';
import { messageOf } from '../../runtime/errors/index.js';
import { log, sha256 } from '../../support/index.js';
import { type ChosenOperation, printOperation } from './document.js';

/** It never rejects: a mutation that was applied must not look like one that failed. */
export type Recorder = (chosen: ChosenOperation) => Promise<void>;

const MAX_FILES = 1000;
/** With the hash, it is within the 64 characters of a tool's name. */
const MAX_STEM_LENGTH = 48;
const HASH_LENGTH = 10;
/** A query may hold a person's data, written into its text. */
const FOLDER_MODE = 0o700;
const FILE_MODE = 0o600;

export function createRecorder(given: string): Recorder {
  const folder = resolve(given);
  try {
    mkdirSync(folder, { recursive: true, mode: FOLDER_MODE });
    accessSync(folder, constants.W_OK);
  } catch (cause) {
    throw new Error(`Cannot record in ${folder} (${messageOf(cause)}). Name a folder that can be written.`, { cause });
  }
  let queue = Promise.resolve();
  let lastFault: string | undefined;

  function report(error: unknown): void {
    const fault = messageOf(error);
    if (fault !== lastFault) log(`an operation was not recorded: ${fault}`);
    lastFault = fault;
  }

  // One at a time, so that calls at once neither pass the cap nor save one operation under two names.
  return (chosen) => {
    queue = queue.then(() => save(folder, chosen)).catch(report);
    return queue;
  };
}

/** The folder is the only state, so a restart forgets nothing and a file that is removed makes room. */
async function save(folder: string, chosen: ChosenOperation): Promise<void> {
  // The same whatever the layout, and whatever the operation and its fragments are named.
  const unnamed = printOperation(chosen, '_', (_name, position) => `_${position}`);
  const hash = (await sha256(unnamed)).slice(0, HASH_LENGTH);
  await mkdir(folder, { recursive: true, mode: FOLDER_MODE });
  const files = (await readdir(folder)).filter((file) => file.endsWith('.graphql'));
  if (files.some((file) => file.endsWith(`_${hash}.graphql`))) return;
  if (files.length >= MAX_FILES) throw new Error(`${folder} holds the limit of ${MAX_FILES} files. Move some out.`);

  const name = `${stemOf(nameOf(chosen))}_${hash}`;
  // The position keeps apart fragments whose names differ only in case or punctuation.
  const text = printOperation(chosen, name, (fragment, position) => `${stemOf(fragment)}_${hash}_${position + 1}`);
  await writeFile(join(folder, `${name}.graphql`), `${text}\n`, { flag: 'wx', mode: FILE_MODE });
}

/** An anonymous operation is named for its root fields. */
function nameOf({ operation: { name, selectionSet } }: ChosenOperation): string {
  return (
    name?.value ?? selectionSet.selections.map((node) => (node.kind === Kind.FIELD ? node.name.value : '')).join('_')
  );
}

/** Only ASCII letters and digits, and a capital first. */
function stemOf(name: string): string {
  const words = name.match(/[A-Za-z][A-Za-z0-9]*/g) ?? ['Unnamed'];
  const capitalized = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  return capitalized.join('').slice(0, MAX_STEM_LENGTH);
}
