import type { Command } from 'commander';
import { addSchemaOptions, addServerOptions, type SchemaFlags, type ServerFlags } from '../options.js';

export interface ServeFlags extends SchemaFlags, ServerFlags {
  url: string;
  schema?: string;
  explore?: true;
  record?: string;
}

export function addServeCommand(program: Command): void {
  const command = program
    .command('serve')
    .description('serve a tool for each root field of an API, on stdio or HTTP')
    .requiredOption('--url <url>', 'the GraphQL endpoint')
    .option('--schema <file>', 'SDL or introspection JSON, in place of introspection');
  addSchemaOptions(command)
    .optionsGroup('Tools:')
    .option('--explore', 'add tools that search the schema and run any query')
    .option('--record <dir>', 'with --explore, save each successful operation there');
  addServerOptions(command)
    .addHelpText('after', '\nExits 2 if it cannot start, and 0 when it is stopped or stdin ends.')
    .action(async (flags: ServeFlags) => {
      if (flags.record !== undefined && !flags.explore) throw new Error('--record needs --explore.');
      await (await import('./run.js')).runServe(flags);
    });
}
