import type { Command } from 'commander';
import { addSchemaHeaderOptions, GROUP_FLAG, type SchemaFlags } from '../options.js';

export interface CheckFlags extends Pick<SchemaFlags, 'schemaHeader' | 'schemaHeaderEnv'> {
  url?: string;
  update?: true;
  group?: string;
  config?: string;
  output?: string;
}

export function addCheckCommand(program: Command): void {
  const command = program
    .command('check')
    .description('ask the live API for its schema, and name each tool that would now fail')
    .argument('[file]', "the server's file (default: mcp.yml, or else the codegen config in this folder)")
    .option('--url <url>', "the API's endpoint, if not the one in the file")
    .option('--update', 'also refresh the saved schema')
    .option(...GROUP_FLAG)
    .option('--config <file>', 'a YAML or JSON codegen config, in place of a server file')
    .option('--output <file>', 'only this output of the codegen config');
  addSchemaHeaderOptions(command)
    .addHelpText('after', '\nExits 1 if a tool would fail or is gone, 2 if it cannot tell or cannot update, else 0.')
    .action(async (file: string | undefined, flags: CheckFlags) => (await import('./run.js')).runCheck(file, flags));
}
