import type { Command } from 'commander';

export interface GenerateFlags {
  config?: string;
  check?: true;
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
