import type { Command } from 'commander';
import { addSharedOptions, type SharedOptions } from '../options.js';

export interface InitFlags extends SharedOptions {
  dir: string;
  url?: string;
}

export function addInitCommand(program: Command): void {
  const command = program
    .command('init')
    .description('write a project with one editable operation for each chosen root field')
    .argument('<url-or-schema>', 'a GraphQL endpoint, or a file of SDL or introspection JSON')
    .option('--dir <dir>', 'where to write it', '.')
    .option('--url <url>', 'the endpoint that the server calls, if that is not the argument');
  addSharedOptions(command)
    .addHelpText(
      'after',
      '\nWithout --include, it asks for the fields at a terminal, and elsewhere takes every query.\n' +
        'It overwrites nothing. Exits 2 if it fails, 130 if the prompt is cancelled, else 0.',
    )
    .action(async (source: string, flags: InitFlags) => (await import('./run.js')).runInit(source, flags));
}
