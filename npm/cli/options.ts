// The options that `init` and `serve` share.
import { type Command, Option } from 'commander';

export interface SharedOptions {
  include?: string[];
  exclude?: string[];
  allowMutation?: string[];
  allowAllMutations?: true;
  scalarSchemas?: string;
  header?: string[];
  headerEnv?: string[];
  schemaHeader?: string[];
  schemaHeaderEnv?: string[];
}

export function repeatable(flags: string, description: string): Option {
  const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  return new Option(flags, `${description} (repeatable)`).argParser(collect);
}

export function addSharedOptions(command: Command): Command {
  return command
    .optionsGroup('Tools:')
    .addOption(repeatable('--include <pattern>', 'only the root fields that match; * is any text'))
    .addOption(repeatable('--exclude <pattern>', 'leave out the root fields that match'))
    .addOption(repeatable('--allow-mutation <tool>', 'let this tool change data'))
    .addOption(new Option('--allow-all-mutations', 'let every tool change data').conflicts('allowMutation'))
    .option('--scalar-schemas <json-or-file>', 'a JSON Schema for each custom scalar, by name')
    .optionsGroup('Headers:')
    .addOption(repeatable('--header <name:value>', 'sent with calls to the API'))
    .addOption(repeatable('--header-env <name=VARIABLE>', 'the same, with its value from the environment'))
    .addOption(repeatable('--schema-header <name:value>', 'sent with introspection'))
    .addOption(repeatable('--schema-header-env <name=VARIABLE>', 'the same, with its value from the environment'));
}
