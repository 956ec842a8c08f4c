import type { Command } from 'commander';
import { SERVER_FILE } from '../options.js';

export interface StartFlags {
  watch?: true;
}

export function addStartCommand(program: Command): void {
  program
    .command('start')
    .description('serve the tools that a YAML file describes, on stdio or HTTP')
    .argument('[file]', "the server's file", SERVER_FILE)
    .option('--watch', 'reload when the file, or one that it names, is saved')
    .addHelpText('after', '\nSIGHUP reloads it. Exits 2 if it cannot start, and 0 when it is stopped or stdin ends.')
    .action(async (file: string, flags: StartFlags) => (await import('./run.js')).runStart(file, flags));
}
