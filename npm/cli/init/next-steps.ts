// What `init` prints. Only commands are indented.
import { resolve } from 'node:path';
import { isMutation } from '../mutations.js';
import { ENDPOINT_VARIABLE } from '../options.js';
import { FILES, type Project } from './templates.js';

export function nextSteps(project: Project, dir: string, written: string[], install: string[][]): string {
  const count = project.tools.length;
  const others = written.filter((file) => !file.startsWith(`${FILES.operations}/`));
  const folder = resolve(dir);
  const { args, advice } = firstCall(project);
  const commands = [
    ...(folder === process.cwd() ? [] : [['cd', folder]]),
    ...install,
    ['npx', 'graphql-codegen', '--config', FILES.config],
    ['npx', 'tsx', FILES.client, ...args],
  ];
  const paragraphs = [
    `Wrote ${others.join(', ')} and ${count} ${count === 1 ? 'file' : 'files'} in ${FILES.operations}/.`,
    variablesAdvice(project),
    `Next:\n${commands.map((words) => `  ${words.map((word) => quote(word)).join(' ')}`).join('\n')}`,
    advice,
    mutationsAdvice(project),
    `Edit the operations and generate again. An MCP client starts the server with \`npx tsx ${FILES.server}\`.`,
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}

/** Arguments are never made up, and a mutation is never the trial. */
function firstCall({ tools }: Project): { args: string[]; advice?: string } {
  const queries = tools.filter((tool) => !isMutation(tool));
  const ready = queries.find((tool) => tool.readArguments({}).problems.length === 0);
  if (ready) return { args: [ready.name] };
  const [example] = queries;
  if (!example) return { args: [] };
  const required = example.inputJsonSchema.required as string[] | undefined;
  const json = JSON.stringify(Object.fromEntries((required ?? []).map((name) => [name, '...'])));
  const call = `npx tsx ${FILES.client} ${example.name} ${quote(json)}`;
  return { args: [], advice: `That lists the tools. To call one, fill in its arguments: ${call}` };
}

function variablesAdvice({ connection: { endpoint, headers } }: Project): string | undefined {
  const lines = [
    ...(endpoint ? [] : [`Set ${ENDPOINT_VARIABLE} to the API's URL.`]),
    ...headers.map(([name, variable]) => `Set ${variable} to the value of the header ${name}.`),
  ];
  return lines.join('\n');
}

function mutationsAdvice({ tools, mutations }: Project): string | undefined {
  if (mutations !== 'deny' || !tools.some(isMutation)) return undefined;
  return `Mutations are denied until \`mutations\` in ${FILES.server} allows them.`;
}

/** cmd.exe takes no single quotes. */
export function quote(word: string, platform = process.platform): string {
  if (/^[\w@/:.-]+$/.test(word)) return word;
  return platform === 'win32' ? `"${word.replaceAll('"', '\\"')}"` : `'${word.replaceAll("'", `'\\''`)}'`;
}
