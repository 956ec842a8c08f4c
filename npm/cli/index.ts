#!/usr/bin/env node
// The `graphql-codegen-mcp` command. Each command has a file, and imports what it needs only when it runs.
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { addDiffCommand } from './diff.js';

/** A command could not do its work. Code 1 is left for a command's own verdict. */
const FAILED = 2;

const { name, version } = createRequire(import.meta.url)('graphql-codegen-mcp/package.json');
const program = new Command(name)
  .description('Typed MCP tools from GraphQL operations')
  .version(version)
  .exitOverride();
addDiffCommand(program);

// A reader such as `head` may leave early, which changes no verdict.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

// `process.exit` would cut off what is still on its way down a pipe.
try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) console.error(error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : FAILED;
}
