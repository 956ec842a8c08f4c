// Follows a project's files, and keeps its codegen up to date with them.
import { setTimeout } from 'node:timers/promises';
import { type CodegenProcess, type Layout, startCodegen } from '../codegen/index.js';
import type { ConfigFlags } from '../options.js';
import { importsOf } from './imports.js';
import { createWatcher, type Watcher } from './watch.js';

const CODE = /\.[cm]?[jt]sx?$/;
/** Lets an editor finish the steps of one save. */
const SETTLE_MS = 30;

type Kind = 'config' | 'schema' | 'documents';

export interface Project {
  /** As it was at the start. */
  layout: Layout;
  /** Resolves when a file that the tools come from has changed. */
  changed(): Promise<void>;
  /** Gives the manifest's text. */
  generate(): Promise<string>;
  write(): Promise<void>;
}

export async function openProject(flags: ConfigFlags): Promise<Project> {
  let codegen = startCodegen(flags.dir);
  /** Has loaded codegen ahead, for when a new process is needed. */
  let spare: CodegenProcess | undefined;
  let layout = await codegen.run('readConfig', flags);
  /** What has changed since codegen took it in. A process runs a module once, so changed code needs another. */
  const stale = new Set<'code' | Kind>();
  let hasChanged = false;
  let wake: (() => void) | undefined;
  /** The config and schema files that are code, with what they import. */
  let code: string[] = [];
  let documentFiles: string[] = [];

  const watcherOf = (kind: Kind): Watcher =>
    createWatcher((file) => {
      if (kind === 'documents' && layout.outputs.includes(file)) return;
      stale.add(kind !== 'documents' && (CODE.test(file) || code.includes(file)) ? 'code' : kind);
      hasChanged = true;
      wake?.();
    });
  const [watchConfig, watchDocuments] = [watcherOf('config'), watcherOf('documents')];
  const [watchSchema, watchImports] = [watcherOf('schema'), watcherOf('schema')];

  async function watch(): Promise<void> {
    const { cwd, configFile, schemaPatterns, documentPatterns, outputs } = layout;
    const [schema, documents] = await Promise.all([
      watchSchema(cwd, schemaPatterns),
      watchDocuments(cwd, documentPatterns),
      watchConfig(cwd, [configFile]),
    ]);
    documentFiles = documents.filter((file) => !outputs.includes(file));
    const sources = [configFile, ...schema];
    const scripts = sources.filter((file) => CODE.test(file));
    code = [...scripts, ...importsOf(scripts)];
    await watchImports(cwd, importsOf(sources));
  }

  async function catchUp(): Promise<void> {
    const taken = new Set(stale);
    stale.clear();
    if (taken.has('code') || !codegen.isAlive()) {
      codegen.stop();
      codegen = spare?.isAlive() ? spare : startCodegen(flags.dir);
      spare = undefined;
      taken.add('config');
    }
    if (taken.has('config')) {
      layout = await codegen.run('readConfig', flags).catch((error) => {
        stale.add(CODE.test(layout.configFile) ? 'code' : 'config');
        throw error;
      });
    } else if (taken.has('schema')) await codegen.run('forgetSchemas');
  }

  return {
    layout,
    async changed() {
      if (code.length > 0) spare ??= startCodegen(flags.dir);
      if (!hasChanged) await new Promise<void>((resolve) => (wake = resolve));
      await setTimeout(SETTLE_MS);
    },
    async generate() {
      hasChanged = false;
      // A config that fails may import the file that will mend it.
      await catchUp().finally(watch);
      return codegen.run('generate', documentFiles);
    },
    write: () => codegen.run('write'),
  };
}
