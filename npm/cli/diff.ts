import { type Command, Option } from 'commander';
import type { DiffFormat } from '../engine/diff.js';
import { readText } from './files.js';

const FORMATS: DiffFormat[] = ['text', 'markdown', 'json'];

export function addDiffCommand(program: Command): void {
  program
    .command('diff')
    .description('compare two files written by `emit: contract`')
    .argument('<old>', 'the contract that callers have now')
    .argument('<new>', 'the contract that replaces it')
    .addOption(new Option('--format <format>', 'how to print the changes').choices(FORMATS).default('text'))
    .addHelpText('after', '\nExits 1 on a breaking change, 2 on a file that it cannot read or wrong usage, else 0.')
    .action(runDiff);
}

async function runDiff(oldFile: string, newFile: string, options: { format: DiffFormat }, command: Command) {
  const { diff } = await import('../engine/diff.js');
  const comparison = diff(await readText(oldFile), await readText(newFile), options.format);
  if ('reason' in comparison) command.error(`error: ${comparison.file === 0 ? oldFile : newFile} ${comparison.reason}`);
  process.stdout.write(comparison.output);
  process.exitCode = comparison.isBreaking ? 1 : 0;
}
