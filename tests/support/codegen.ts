import { type CodegenConfig, executeCodegen, loadCodegenConfig } from '@graphql-codegen/cli';
import { vi } from 'vitest';
import { type Diagnostic, parseDiagnostics } from './diagnostics.js';
import { type GeneratedModule, importModule } from './module.js';
import { createProject, type Files, type Project } from './project.js';

export const PLUGIN = 'graphql-codegen-mcp';
export const OUTPUT = 'tools.ts';

export interface CodegenRun {
  outputs: Files;
  error: Error | null;
  /** What the plugin printed. */
  log: string;
}

/** Runs the real host in this process and saves nothing. Runs must not overlap, since they share `console.warn`. */
export async function runCodegen(project: Project, config: CodegenConfig): Promise<CodegenRun> {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  try {
    const { result, error } = await executeCodegen({ cwd: project.directory, silent: true, ...config });
    const outputs = Object.fromEntries(result.map(({ filename, content }) => [filename, content]));
    return { outputs, error, log: warn.mock.calls.map((parts) => parts.join(' ')).join('\n') };
  } finally {
    warn.mockRestore();
  }
}

/** The same from the project's config file, which the host reads as its command does. The command takes a second to start. */
export async function runConfigFile(project: Project): Promise<CodegenRun> {
  const found = await loadCodegenConfig({ configFilePath: project.directory });
  if (!found) throw new Error('The project has no config');
  return runCodegen(project, found.config);
}

export interface Input {
  /** Saved as `schema.graphql`. */
  schema: string;
  /** The text of `operations.graphql`, or several files in the order to list them. */
  operations: string | Files;
  config?: Record<string, unknown>;
  /** More files for the project. */
  files?: Files;
  /** Replaces parts of the host's configuration. */
  host?: Partial<CodegenConfig>;
}

/** Runs the plugin in a new project, and saves nothing. */
export async function runInProject({ schema, operations, config = {}, files, host }: Input, output = OUTPUT) {
  const documents = typeof operations === 'string' ? { 'operations.graphql': operations } : operations;
  const project = createProject({ 'schema.graphql': schema, ...documents, ...files });
  const outcome = await runCodegen(project, {
    schema: 'schema.graphql',
    documents: Object.keys(documents),
    generates: { [output]: { plugins: [PLUGIN], config } },
    ...host,
  });
  return { project, ...outcome };
}

export interface Generated extends GeneratedModule {
  project: Project;
  source: string;
  log: string;
  warnings: Diagnostic[];
}

/** Generates `tools.ts` in a new project, saves it and imports it. */
export async function generate(input: Input): Promise<Generated> {
  const { project, outputs, error, log } = await runInProject(input);
  if (error) throw error;
  const source = outputs[OUTPUT];
  if (source === undefined) throw new Error(`The run wrote no ${OUTPUT}`);
  project.write(outputs);
  const module = await importModule(project.path(OUTPUT));
  return { ...module, project, source, log, warnings: parseDiagnostics(log, 'warning') };
}

/** The errors of a run that must fail. The host's validation is off, so that the input reaches the plugin. */
export async function generateErrors(input: Input): Promise<Diagnostic[]> {
  const { outputs, error } = await runInProject({
    ...input,
    config: { skipDocumentsValidation: true, ...input.config },
  });
  if (!error || OUTPUT in outputs) throw new Error(`The run should have failed and written no ${OUTPUT}`);
  const errors = parseDiagnostics(error.message, 'error');
  if (errors.length === 0) throw new Error(`The run failed without a diagnostic: ${error.message}`, { cause: error });
  return errors;
}
