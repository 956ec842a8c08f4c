// What codegen's process can be asked. `readConfig` comes first.
import { resolve } from 'node:path';
import { format } from 'node:util';
import { type DocumentNode, type GraphQLSchema, print } from 'graphql';
import { byName, type Cli, type Config, type Context, type DocumentFile, type Options } from '../../codegen/index.js';
import type { McpPluginConfig } from '../../plugin/index.js';
import type { ProjectFlags } from '../options.js';
import { type ExistingOperation, operationsOf } from './operations.js';
import { type Layout, type Plan, planOf } from './plan.js';
import { checkSyntax, loadAnyDocuments } from './syntax.js';

export type Steps = ReturnType<typeof createSteps>;

export function createSteps(cli: Cli) {
  let project: Context;
  let plan: Plan;
  /** Kept until the config is read again, so that a saved operation costs no introspection. */
  const schemas = new Map<string, GraphQLSchema>();
  /** Kept for one run, so that what is written is what is served. */
  const documents = new Map<string, DocumentFile[]>();
  const startRun = warnOnlyOfWhatIsNew();

  /** The project's own context does the loading, since it knows the other outputs, which are no documents. */
  const loaders = {
    loadSchema: (pointers: Options) => cached(schemas, pointers, () => project.loadSchema(pointers)),
    loadDocuments: (pointers: Options, type?: string) =>
      cached(documents, [pointers, type], () => loadAnyDocuments(project, pointers, type)),
  };

  function generate(changes: Config, saveToFile = false): ReturnType<Cli['generate']> {
    const context = new cli.CodegenContext({ config: { ...project.getConfig(), hooks: {}, ...changes } });
    return cli.generate(Object.assign(context, { cwd: project.cwd }, loaders), saveToFile);
  }

  return {
    async readConfig({ config, project: name, output }: ProjectFlags): Promise<Layout> {
      const context = await cli.createContext({ config, project: name });
      const strict = { noSilentErrors: true, ignoreNoDocuments: false, allowPartialOutputs: false };
      context.updateConfig({ ...strict, watch: false, silent: true });
      [project, plan] = [context, planOf(context, output)];
      schemas.clear();
      return plan.layout;
    },

    /** Gives the module's tools as a manifest, which is empty if there are no operations. It writes nothing. */
    async generateManifest(documentFiles: string[]): Promise<string> {
      startRun();
      documents.clear();
      const { file, output, plugin, config } = plan.module;
      // The engine checks the documents too, and it places a fault in a gql tag by the lines of its file.
      const asManifest = { ...config, emit: 'manifest', isForDev: true, skipDocumentsValidation: true };
      const loaded = (): DocumentFile[] => [...documents.values()].flat();
      try {
        const [manifest] = await generate({
          generates: { [file]: { ...output, plugins: [plugin], config: asManifest } },
        });
        return manifest?.content ?? '';
      } catch (error) {
        // The plugin refuses a project with no operations, but a tool whose operation was deleted must go.
        if (documents.size > 0 && loaded().flatMap(operationsOf).length === 0) return '';
        throw error;
      } finally {
        const delivered = new Set(loaded().map(({ location = '' }) => resolve(project.cwd, location)));
        const passedOver = documentFiles.filter((path) => !delivered.has(path));
        await checkSyntax(project, passedOver);
      }
    },

    /** Writes the plugin's outputs, with the project's hooks. */
    async write(): Promise<void> {
      // Codegen writes from the working folder, unless the path is absolute.
      const generates = Object.fromEntries(
        plan.outputs.map(({ file, output }) => [resolve(project.cwd, file), output]),
      );
      await generate({ generates, hooks: { ...project.getConfig().hooks, afterStart: [], beforeDone: [] } }, true);
    },

    /** A preset is given the schema as an AST, which has its directives and suits any copy of graphql. */
    async printSchema(): Promise<string> {
      let sdl = '';
      function buildGeneratesSection({ schema }: { schema: DocumentNode }): [] {
        sdl = print(schema);
        return [];
      }
      const { file, output } = plan.module;
      await generate({ generates: { [file]: { ...output, preset: { buildGeneratesSection } } } });
      return sdl;
    },

    async describe(): Promise<{ operations: ExistingOperation[]; config: McpPluginConfig }> {
      const pointers = [project.getConfig(), plan.module.output].map((it) => [it.documents, it.externalDocuments]);
      const files = await loadAnyDocuments(project, byName(pointers));
      return { operations: files.flatMap(operationsOf), config: plan.module.config };
    },
  };
}

async function cached<Value>(cache: Map<string, Value>, of: unknown, load: () => Promise<Value>): Promise<Value> {
  const key = JSON.stringify(of);
  const value = cache.get(key) ?? (await load());
  cache.set(key, value);
  return value;
}

/** The same warnings on each save would bury what the save changed. Gives the function that starts a run. */
function warnOnlyOfWhatIsNew(): () => void {
  const { warn } = console;
  let [before, now] = [new Set<string>(), new Set<string>()];
  console.warn = (...parts: unknown[]) => {
    const text = format(...parts);
    if (!before.has(text) && !now.has(text)) warn(text);
    now.add(text);
  };
  return () => {
    // A run that failed got to no warnings.
    if (now.size > 0) [before, now] = [now, new Set()];
  };
}
