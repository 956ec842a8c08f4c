import { type Command, Option } from 'commander';
import { addProjectOptions, addSchemaOptions, GROUP_FLAG, type ProjectFlags, type SchemaFlags } from '../options.js';

export interface InitFlags extends SchemaFlags, ProjectFlags {
  add?: true;
  /** False with `--no-code`. */
  code: boolean;
  url?: string;
  group?: string;
}

/** They go into the server and the config, which `--add` leaves alone. */
const FOR_A_NEW_PROJECT = ['code', 'url', 'header', 'headerEnv', 'allowMutation', 'allowAllMutations', 'scalarSchemas'];

export function addInitCommand(program: Command): void {
  const command = program
    .command('init')
    .description('write a project with one editable operation for each chosen root field')
    .argument('[url-or-schema]', 'a GraphQL endpoint, or a file of SDL or introspection JSON')
    .option('--dir <dir>', 'where to write it', '.')
    .option('--url <url>', 'the endpoint that the server calls, if that is not the argument')
    .option('--no-code', 'write mcp.yml for `start`, in place of a TypeScript server')
    .addOption(new Option('--add', 'add operations to a project that exists').conflicts(FOR_A_NEW_PROJECT));
  addProjectOptions(addSchemaOptions(command), 'With --add:')
    .option(...GROUP_FLAG)
    .addHelpText(
      'after',
      '\nWithout --include, it asks for the fields at a terminal, and elsewhere takes every query.\n' +
        "With --add, the schema is the project's unless one is given, and away from a terminal --include is needed.\n" +
        'It overwrites nothing but the saved schema, which --add refreshes from a URL.\n' +
        'Exits 2 if it fails, 130 if the prompt is cancelled, else 0.',
    )
    .action(async (source: string | undefined, flags: InitFlags) => {
      if (flags.add) return (await import('./add.js')).runAdd(source, flags);
      if (source === undefined) throw new Error("init needs a GraphQL endpoint or a schema's file, or else --add.");
      if (flags.config ?? flags.project ?? flags.output ?? flags.group)
        throw new Error('--config, --project, --output and --group need --add.');
      await (await import('./run.js')).runInit(source, flags);
    });
}
