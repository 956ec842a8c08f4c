// The SDK's skills extension, over the files as they were read.
import {
  memorySkillFiles,
  type SkillCatalog,
  SkillCatalogError,
  type SkillFiles,
  SkillsExtension,
  type SkillWarning,
} from '@modelcontextprotocol/server/ext/skills';
import { log } from '../../support/index.js';
import type { Folder } from './folder.js';

/** The SDK words a problem for a program that goes on without the skill, or that can set its limits. */
const SDK_ADVICE = / \((skill )?skipped\)$| Raise limits.*/;

export interface Skills {
  extension: SkillCatalog;
  /** A connection keeps the extension that it began with, so that one takes the new files. They must be valid. */
  replace(folder: Folder): Promise<void>;
}

export async function readSkills(first: Folder): Promise<Skills> {
  const misplaced = first.files.find(({ path }) => path === 'SKILL.md');
  if (misplaced)
    throw new Error(`${misplaced.file}: \`skills\` must name the folder above, with a folder for each skill.`);
  const describe = ({ path, message }: SkillWarning): string =>
    `${first.folder}${path === '.' ? '' : `/${path}`}: ${message.replace(SDK_ADVICE, '')}`;

  let files = inMemory(first);
  const current: SkillFiles = { list: (path) => files.list(path), read: (path) => files.read(path) };
  const onWarning = (warning: SkillWarning): void => log(describe(warning));
  const extension = await SkillsExtension.load(current, { strict: true, onWarning }).catch((cause: unknown) => {
    throw cause instanceof SkillCatalogError ? new Error(cause.problems.map(describe).join('\n'), { cause }) : cause;
  });
  async function replace(folder: Folder): Promise<void> {
    files = inMemory(folder);
    await extension.reload();
  }
  return { extension, replace };
}

function inMemory({ files }: Folder): SkillFiles {
  return memorySkillFiles(Object.fromEntries(files.map(({ path, bytes }) => [path, bytes])));
}
