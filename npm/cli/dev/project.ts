// Follows a project's files, and keeps its codegen up to date with them.
import { relative } from 'node:path';
import { createChanges } from '../changes.js';
import type { ProjectFlags } from '../options.js';
import { type CodegenProcess, startCodegen } from '../project/index.js';
import { createWatcher } from '../watch.js';
import { importsOf } from './imports.js';

const CODE = /\.[cm]?[jt]sx?$/;

export async function followProject(flags: ProjectFlags) {
  let codegen = startCodegen(flags.dir);
  /** Has loaded codegen ahead, for when a new process is needed. */
  let spare: CodegenProcess | undefined;
  let layout = await codegen.run('readConfig', flags);
  /** The config and schema files that are code, with what they import. */
  let code: string[] = [];
  /** What has changed since codegen took it in. A process runs a module once, so changed code needs another. */
  const stale = new Set<'code' | 'config'>();
  const changes = createChanges();

  function onDocument(file: string): void {
    if (!layout.outputs.includes(file)) changes.notify();
  }
  function onSource(file: string): void {
    stale.add(CODE.test(file) || code.includes(file) ? 'code' : 'config');
    changes.notify();
  }
  const watchDocuments = createWatcher(onDocument);
  const [watchSchema, watchConfigAndImports] = [createWatcher(onSource), createWatcher(onSource)];

  async function watchSources(): Promise<void> {
    const { cwd, configFile, schemaPatterns } = layout;
    const sources = [configFile, ...(await watchSchema(cwd, schemaPatterns))];
    const scripts = sources.filter((file) => CODE.test(file));
    code = [...scripts, ...importsOf(scripts)];
    // As a pattern, a whole path would have `Program Files (x86)` read as a glob.
    const patterns = [configFile, ...importsOf(sources)].map((file) => relative(cwd, file));
    await watchConfigAndImports(cwd, patterns);
  }

  async function catchUp(): Promise<void> {
    if (stale.has('code') || !codegen.isAlive()) {
      codegen.stop();
      codegen = spare?.isAlive() ? spare : startCodegen(flags.dir);
      spare = undefined;
    } else if (stale.size === 0) return;
    stale.clear();
    layout = await codegen.run('readConfig', flags).catch((error) => {
      stale.add(CODE.test(layout.configFile) ? 'code' : 'config');
      throw error;
    });
  }

  return {
    /** As they were at the start. */
    schemaUrls: layout.schemaUrls,
    /** Resolves when a file that the tools come from has changed. */
    async changed(): Promise<void> {
      if (code.length > 0) spare ??= startCodegen(flags.dir);
      await changes.next();
    },
    async generateManifest(): Promise<string> {
      // A config that fails may import the file that will mend it.
      await catchUp().finally(watchSources);
      const files = await watchDocuments(layout.cwd, layout.documentPatterns);
      const documentFiles = files.filter((file) => !layout.outputs.includes(file));
      return codegen.run('generateManifest', documentFiles);
    },
    write: (): Promise<void> => codegen.run('write'),
  };
}
