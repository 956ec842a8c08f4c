import type { Command } from 'commander';
import type { Config, Options, Output } from '../../codegen/index.js';

export { findConfig } from './places.js';

export interface GenerateFlags {
  config?: string;
  check?: true;
}

interface CodegenProject {
  root: Config;
  generate(output: Output, config: Options): Promise<string>;
}

/** For another command that needs a config's outputs. */
export async function readCodegenProject(file: string | undefined): Promise<CodegenProject> {
  const [{ readConfig }, { generatorFor }] = await Promise.all([import('./config.js'), import('./run.js')]);
  const root = await readConfig(file);
  // Each call reads the sources as they are then.
  return { root, generate: (output, config) => generatorFor(root)(output, config) };
}

export function addGenerateCommand(program: Command): void {
  program
    .command('generate')
    .description("write this plugin's outputs of a codegen config, with no codegen host")
    .option('--config <file>', 'a YAML or JSON config (default: the one in this folder)')
    .option('--check', 'write nothing, and list the outputs that are out of date')
    .addHelpText('after', '\nExits 1 if --check finds such an output, 2 if it cannot generate, else 0.')
    .action(async (flags: GenerateFlags) => (await import('./run.js')).runGenerate(flags));
}
