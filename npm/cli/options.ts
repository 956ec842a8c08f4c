// The options that commands share.
import { type Command, InvalidArgumentError, Option } from 'commander';

export const ENDPOINT_VARIABLE = 'GRAPHQL_ENDPOINT';

export const SERVER_FILE = 'mcp.yml';

export const GROUP_FLAG = ['--group <prefix>', "one of a server file's `groups`, by its prefix or its number"] as const;

export interface CallFlags {
  allowMutation?: string[];
  allowAllMutations?: true;
  header?: string[];
  headerEnv?: string[];
}

export interface SchemaFlags extends CallFlags {
  include?: string[];
  exclude?: string[];
  scalarSchemas?: string;
  schemaHeader?: string[];
  schemaHeaderEnv?: string[];
}

export interface ServerFlags {
  discovery?: 'list' | 'search';
  port?: number;
  host?: string;
  allowedHost?: string[];
  allowUnauthenticated?: true;
}

export interface ProjectFlags {
  dir: string;
  config?: string;
  project?: string;
  output?: string;
}

export function repeatable(flags: string, description: string): Option {
  const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  return new Option(flags, `${description} (repeatable)`).argParser(collect);
}

export function addSchemaOptions(command: Command): Command {
  command
    .optionsGroup('Tools:')
    .addOption(repeatable('--include <pattern>', 'only the root fields that match; * is any text'))
    .addOption(repeatable('--exclude <pattern>', 'leave out the root fields that match'))
    .option('--scalar-schemas <json-or-file>', 'a JSON Schema for each custom scalar, by name');
  return addSchemaHeaderOptions(addCallOptions(command));
}

export function addSchemaHeaderOptions(command: Command): Command {
  return command
    .addOption(repeatable('--schema-header <name:value>', 'sent with introspection'))
    .addOption(repeatable('--schema-header-env <name=VARIABLE>', 'the same, with its value from the environment'));
}

export function addCallOptions(command: Command): Command {
  return command
    .optionsGroup('Tools:')
    .addOption(repeatable('--allow-mutation <tool>', 'let this tool change data'))
    .addOption(new Option('--allow-all-mutations', 'let every tool change data').conflicts('allowMutation'))
    .optionsGroup('Headers:')
    .addOption(repeatable('--header <name:value>', 'sent with calls to the API'))
    .addOption(repeatable('--header-env <name=VARIABLE>', 'the same, with its value from the environment'));
}

export function addServerOptions(command: Command): Command {
  return command
    .optionsGroup('Tools:')
    .addOption(
      new Option(
        '--discovery <mode>',
        'list every tool, or only tools that search and call them (default: list)',
      ).choices(['list', 'search']),
    )
    .optionsGroup('HTTP:')
    .option('--port <port>', 'serve HTTP in place of stdio; 0 picks a free port', parsePort)
    .option('--host <host>', 'the address to listen on (default: 127.0.0.1)')
    .option('--allow-unauthenticated', 'serve beyond loopback or behind a proxy, where something else guards it')
    .addOption(repeatable('--allowed-host <name>', "a host name to answer to, besides loopback's"))
    .hook('preAction', () => {
      const { port, host, allowedHost, allowUnauthenticated } = command.opts<ServerFlags>();
      if (port === undefined && (host !== undefined || allowedHost || allowUnauthenticated))
        throw new Error('--host, --allowed-host and --allow-unauthenticated need --port.');
    });
}

export function addProjectOptions(command: Command, heading: string): Command {
  return command
    .optionsGroup(heading)
    .option('--config <file>', 'the codegen config, from --dir (default: the one that codegen finds)')
    .option('--project <name>', 'the project, in a GraphQL Config that has several')
    .option('--output <file>', 'the module under `generates`, if the plugin writes several');
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('It must be a number from 0 to 65535.');
}
