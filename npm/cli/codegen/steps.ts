// What codegen's process can be asked. `readConfig` comes first.
import { resolve } from 'node:path';
import { format } from 'node:util';
import type { GraphQLSchema, OperationDefinitionNode } from 'graphql';
import type { McpPluginConfig } from '../../plugin/index.js';
import type { ConfigFlags } from '../options.js';
import type { Cli, Context, DocumentFile, Options } from './cli.js';
import { asManifest, type Layout, type Plan, planOf } from './config.js';
import { checkSyntax, isNothingFound, placedInFile } from './places.js';

export interface ExistingOperation {
  name: string;
  /** What `@mcpTool` or the config calls its tool. */
  toolName: string | undefined;
  /** By `@mcpTool` or the config. */
  isMarked: boolean;
  type: string;
  rootFields: string[];
  file: string;
}

export interface Description {
  operations: ExistingOperation[];
  /** Whether the config has `include: marked`. */
  isMarked: boolean;
  dedupesSuffix: boolean;
  hiddenScalars: string[];
}

export interface Steps {
  readConfig(flags: ConfigFlags): Promise<Layout>;
  /** Until then a schema is kept, so that a save costs no introspection. */
  forgetSchemas(): Promise<void>;
  /** Gives the module's tools as a manifest, which is empty if there are no operations. It writes nothing. */
  generate(documentFiles: string[]): Promise<string>;
  /** Writes the plugin's outputs, with the project's hooks. */
  write(): Promise<void>;
  printSchema(): Promise<string>;
  describe(): Promise<Description>;
}

export function createSteps(cli: Cli): Steps {
  let project: Context;
  let plan: Plan;
  const schemas = new Map<string, GraphQLSchema>();
  /** Kept for one run, so that what is written is what is served. */
  const documents = new Map<string, DocumentFile[]>();
  const startRun = warnOnlyOfWhatIsNew();

  async function loadSchema(pointers: Options): Promise<GraphQLSchema> {
    const key = JSON.stringify(pointers);
    const schema = schemas.get(key) ?? (await project.loadSchema(pointers));
    schemas.set(key, schema);
    return schema;
  }

  /** Deleting the last operation is no fault. Codegen 5's `ignoreNoDocuments` would hide syntax errors too. */
  async function loadDocuments(pointers: Options, type?: string): Promise<DocumentFile[]> {
    const key = JSON.stringify([pointers, type]);
    const known = documents.get(key);
    if (known) return known;
    const loaded = await project.loadDocuments(pointers, type).catch((error: Error) => {
      if (isNothingFound(error)) return [];
      throw error;
    });
    const files = await Promise.all(loaded.map(placedInFile));
    documents.set(key, files);
    return files;
  }

  /** The project's own context does the loading, since it knows the other outputs, which are no documents. */
  function generate(generates: Plan['outputs'], saveToFile: boolean): ReturnType<Cli['generate']> {
    const config = project.getConfig();
    const hooks = saveToFile ? { ...config.hooks, afterStart: [], beforeDone: [] } : {};
    const context = new cli.CodegenContext({ config: { ...config, generates, hooks } });
    return cli.generate(Object.assign(context, { cwd: project.cwd, loadSchema, loadDocuments }), saveToFile);
  }

  async function generateManifest(): Promise<string> {
    try {
      const files = await generate({ [plan.moduleFile]: asManifest(plan.outputs[plan.moduleFile] ?? {}) }, false);
      return files.map(({ content }) => content).join('\n');
    } catch (error) {
      // The plugin refuses a project with no operations, but a tool whose operation was deleted must go.
      const loaded = [...documents.values()];
      if (loaded.length > 0 && loaded.flat().flatMap(operationsOf).length === 0) return '';
      throw error;
    }
  }

  return {
    async readConfig({ config, project: name, output }) {
      const context = await cli.createContext({ config, project: name });
      const strict = { noSilentErrors: true, ignoreNoDocuments: false, allowPartialOutputs: false };
      context.updateConfig({ ...strict, watch: false, silent: true });
      [project, plan] = [context, planOf(context, output)];
      schemas.clear();
      return plan.layout;
    },
    forgetSchemas: async () => schemas.clear(),
    generate(documentFiles) {
      startRun();
      documents.clear();
      return generateManifest().finally(() => {
        const delivered = new Set(
          [...documents.values()].flat().map(({ location = '' }) => resolve(project.cwd, location)),
        );
        return checkSyntax(
          project,
          documentFiles.filter((file) => !delivered.has(file)),
        );
      });
    },
    async write() {
      // Codegen writes from the working folder, unless the path is absolute.
      const outputs = Object.entries(plan.outputs).map(([file, output]) => [resolve(project.cwd, file), output]);
      await generate(Object.fromEntries(outputs), true);
    },
    printSchema: async () =>
      cli.require('@graphql-tools/utils').printSchemaWithDirectives(await loadSchema(plan.module.schema)),
    async describe() {
      const { tools, include, scalarSchemas, dedupeOperationSuffix } = plan.module.config as McpPluginConfig;
      const files = await loadDocuments(plan.module.documents);
      const operations = files.flatMap((file) =>
        operationsOf(file).map((node) => describeOperation(node, file.location ?? '', tools)),
      );
      const hiddenScalars = Object.entries(scalarSchemas ?? {}).flatMap(([name, is]) => (is === false ? name : []));
      return {
        operations,
        isMarked: include === 'marked',
        dedupesSuffix: dedupeOperationSuffix === true,
        hiddenScalars,
      };
    },
  };
}

function operationsOf({ document }: DocumentFile): OperationDefinitionNode[] {
  return (document?.definitions ?? []).flatMap((node) => (node.kind === 'OperationDefinition' ? node : []));
}

function describeOperation(
  node: OperationDefinitionNode,
  file: string,
  tools: McpPluginConfig['tools'],
): ExistingOperation {
  const name = node.name?.value ?? '';
  const mark = node.directives?.find((directive) => directive.name.value === 'mcpTool');
  const marked = mark?.arguments?.find((argument) => argument.name.value === 'name')?.value;
  return {
    name,
    toolName: tools?.[name]?.name ?? (marked?.kind === 'StringValue' ? marked.value : undefined),
    isMarked: mark !== undefined || Object.hasOwn(tools ?? {}, name),
    type: node.operation,
    rootFields: node.selectionSet.selections.flatMap((field) => (field.kind === 'Field' ? field.name.value : [])),
    file,
  };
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
