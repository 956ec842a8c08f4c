// Prompts, resources and skills from folders. Each kind loads its libraries only if it has a folder.
import type { McpServer } from '@modelcontextprotocol/server';
import type { Registry } from '../registry/index.js';
import { type Folder, hasSameFiles, readFolder } from './folder.js';
import type { ToolMention } from './mentions.js';
import type { Prompts } from './prompts.js';
import type { Resources } from './resources.js';
import type { Skills } from './skills.js';

export type { ToolMention };

type Kind = 'prompts' | 'resources' | 'skills';
export type ContentFolders = { [Option in Kind]?: string | undefined };
type Files = { [Option in Kind]: Folder | undefined };

/** MCP lists skills among the resources. */
type ContentList = 'prompts' | 'resources';

export interface Content {
  serverOptions(): ConstructorParameters<typeof McpServer>[1];
  /** Gives a function that brings the registry's prompts up to date. Its resources always are. */
  register(registry: Registry): () => void;
  onChange(listener: (list: ContentList) => void): void;
  /**
   * Reads the folders and serves what they hold, unless they have a fault or `beforeServing` throws. A fault that needs
   * no library to find is thrown at once.
   */
  load(beforeServing?: () => void): Promise<void>;
}

/** Gives nothing where there is no folder. It is empty until the first `load`. */
export function openContent(folders: ContentFolders): Content | undefined {
  if (!folders.prompts && !folders.resources && !folders.skills) return undefined;
  const listeners: ((list: ContentList) => void)[] = [];
  let current: Parsed | undefined;

  async function serve(files: Files, beforeServing?: () => void): Promise<void> {
    const next = await parse(files);
    beforeServing?.();
    const old = current;
    current = { ...next, skills: old?.skills ?? next.skills };
    const changed = (kind: Kind): Folder | undefined => {
      const [before, after] = [old?.files[kind], next.files[kind]];
      return before && after && !hasSameFiles(before, after) ? after : undefined;
    };
    const skills = changed('skills');
    if (skills) await current.skills?.replace(skills);
    for (const listener of listeners) {
      if (changed('prompts')) listener('prompts');
      if (skills || changed('resources')) listener('resources');
    }
  }

  function register(registry: Registry): () => void {
    current?.resources?.register(registry, () => current?.resources);
    let entries = current?.prompts?.register(registry) ?? [];
    return () => {
      for (const entry of entries) entry.remove();
      entries = current?.prompts?.register(registry) ?? [];
    };
  }

  return {
    serverOptions: () => ({
      // Also for an empty folder, since a connection cannot gain a capability later.
      capabilities: folders.prompts ? { prompts: {} } : {},
      extensions: current?.skills ? [current.skills.extension] : [],
      // Or the SDK would send one for each prompt that is removed or added.
      debouncedNotificationMethods: ['notifications/prompts/list_changed', 'notifications/resources/list_changed'],
    }),
    register,
    onChange: (listener) => void listeners.push(listener),
    load: (beforeServing) => serve(readFolders(folders), beforeServing),
  };
}

/**
 * Each place where a prompt or a skill names a tool, whether or not it is among `served`, whose spelling helps to tell
 * a tool from other code. It rejects for whatever would stop a server that has these folders.
 */
export async function toolMentions(folders: ContentFolders, served: readonly string[]): Promise<ToolMention[]> {
  const { prompts, skills } = (await parse(readFolders(folders))).files;
  const { findMentions } = await import('./mentions.js');
  const texts = [...(prompts?.files ?? []), ...(skills?.files ?? [])].filter(({ path }) => path.endsWith('.md'));
  return texts.flatMap((file) => findMentions(file, served));
}

function readFolders({ prompts, resources, skills }: ContentFolders): Files {
  return {
    prompts: prompts ? readFolder('prompts', prompts, (path) => path.endsWith('.md')) : undefined,
    resources: resources ? readFolder('resources', resources) : undefined,
    skills: skills ? readFolder('skills', skills) : undefined,
  };
}

interface Parsed {
  files: Files;
  prompts: Prompts | undefined;
  resources: Resources | undefined;
  skills: Skills | undefined;
}

async function parse(files: Files): Promise<Parsed> {
  return {
    files,
    prompts: files.prompts && (await import('./prompts.js')).readPrompts(files.prompts),
    resources: files.resources && (await (await import('./resources.js')).readResources(files.resources)),
    skills: files.skills && (await (await import('./skills.js')).readSkills(files.skills)),
  };
}
