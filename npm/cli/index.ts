#!/usr/bin/env node
// The `graphql-codegen-mcp` command. Each command imports what it needs only when it runs.
import { Command, CommanderError } from 'commander';
import { addCheckCommand } from './check/index.js';
import { addDevCommand } from './dev/index.js';
import { addDiffCommand } from './diff.js';
import { addGenerateCommand } from './generate/index.js';
import { addInitCommand } from './init/index.js';
import { ownPackage } from './package.js';
import { addCodegenProcessCommand } from './project/index.js';
import { addServeCommand } from './serve/index.js';
import { addStartCommand } from './start/index.js';

/** A command could not do its work. Code 1 is left for a command's own verdict. */
const FAILED = 2;

const program = new Command(ownPackage.name)
  .description('Typed MCP tools from GraphQL operations')
  .version(ownPackage.version)
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (text, write) => write(withoutFlagValues(text)) })
  .exitOverride();
addInitCommand(program);
addDevCommand(program);
addServeCommand(program);
addStartCommand(program);
addGenerateCommand(program);
addCheckCommand(program);
addDiffCommand(program);
addCodegenProcessCommand(program);

// A reader such as `head` may leave early, which changes no verdict.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

// `process.exit` would cut off what is still on its way down a pipe.
try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) report(error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : FAILED;
}

/** The value of a misspelt `--header=...` may be a token. */
function withoutFlagValues(text: string): string {
  const flags = process.argv.filter((argument) => argument.startsWith('-') && argument.includes('='));
  return flags.reduce((shown, flag) => shown.replaceAll(`'${flag}'`, () => `'${flag.split('=')[0]}'`), text);
}

function report(error: unknown): void {
  if (!(error instanceof Error) || process.env.GRAPHQL_CODEGEN_MCP_DEBUG) console.error(error);
  // Each of the engine's messages has its own label, after its place.
  else console.error(error.name === 'GenerationError' ? error.message : `error: ${error.message}`);
}
