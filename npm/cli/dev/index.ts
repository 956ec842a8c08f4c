import { isatty } from 'node:tty';
import type { Command } from 'commander';
import type { CallFlags, ProjectFlags, ServerFlags } from '../options.js';
import { addCallOptions, addProjectOptions, addServerOptions, repeatable } from '../options.js';

/** No client can reach the stdio of a command that a person typed. */
const PORT_AT_A_TERMINAL = 4100;

export interface DevFlags extends CallFlags, ProjectFlags, ServerFlags {
  url?: string;
  scope?: string[];
  claim?: string[];
}

export function addDevCommand(program: Command): void {
  const command = program
    .command('dev')
    .description("serve a project's tools, and generate them again on each save")
    .option('--url <url>', "the GraphQL endpoint (default: GRAPHQL_ENDPOINT, or the config's schema if it is a URL)")
    .option('--dir <dir>', "the project's folder", '.');
  const opening = ['allowUnauthenticated', 'allowedHost'];
  command
    .optionsGroup('The caller:')
    .addOption(repeatable('--scope <scope>', 'a scope that the caller holds').conflicts(opening))
    .addOption(repeatable('--claim <name=value>', "a claim of the caller's, as text or JSON").conflicts(opening));
  if (isatty(0)) command.setOptionValue('port', PORT_AT_A_TERMINAL);
  addServerOptions(addCallOptions(addProjectOptions(command, 'Codegen:')))
    .addHelpText(
      'after',
      `\nWithout --port, it listens on port ${PORT_AT_A_TERMINAL} at a terminal, and elsewhere speaks on stdio.\n` +
        'Exits 2 if it cannot start, and 0 when it is stopped or stdin ends.',
    )
    .action(async (flags: DevFlags) => (await import('./run.js')).runDev(flags));
}
