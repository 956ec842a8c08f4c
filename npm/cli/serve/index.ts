import { type Command, InvalidArgumentError, Option } from 'commander';
import { addSharedOptions, repeatable, type SharedOptions } from '../options.js';

export interface ServeFlags extends SharedOptions {
  url: string;
  schema?: string;
  explore?: true;
  record?: string;
  discovery: 'list' | 'search';
  port?: number;
  host?: string;
  allowedHost?: string[];
  allowUnauthenticated?: true;
}

export function addServeCommand(program: Command): void {
  const command = program
    .command('serve')
    .description('serve a tool for each root field of an API, on stdio or HTTP')
    .requiredOption('--url <url>', 'the GraphQL endpoint')
    .option('--schema <file>', 'SDL or introspection JSON, in place of introspection');
  addSharedOptions(command)
    .optionsGroup('Tools:')
    .option('--explore', 'add tools that search the schema and run any query')
    .option('--record <dir>', 'with --explore, save each successful operation there')
    .addOption(
      new Option('--discovery <mode>', 'list every tool, or only tools that search and call them')
        .choices(['list', 'search'])
        .default('list'),
    )
    .optionsGroup('HTTP:')
    .option('--port <port>', 'serve HTTP in place of stdio; 0 picks a free port', parsePort)
    .option('--host <host>', 'the address to listen on (default: 127.0.0.1)')
    .option('--allow-unauthenticated', 'listen beyond loopback, where something else guards the port')
    .addOption(repeatable('--allowed-host <name>', "a host name to answer to, besides loopback's"))
    .addHelpText('after', '\nExits 2 if it cannot start, and 0 when it is stopped or stdin ends.')
    .action(async (flags: ServeFlags) => {
      checkCombination(flags);
      await (await import('./run.js')).runServe(flags);
    });
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('It must be a number from 0 to 65535.');
}

function checkCombination({ record, explore, port, host, allowedHost, allowUnauthenticated }: ServeFlags): void {
  if (record !== undefined && !explore) throw new Error('--record needs --explore.');
  if (port === undefined && (host !== undefined || allowedHost || allowUnauthenticated)) {
    throw new Error('--host, --allowed-host and --allow-unauthenticated need --port.');
  }
}
