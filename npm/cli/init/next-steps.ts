// What `init` prints. Only commands are indented.
import { join, resolve } from 'node:path';
import { isMutation } from '../mutations.js';
import { ENDPOINT_VARIABLE } from '../options.js';
import { ownPackage } from '../package.js';
import { enter, quote } from './shell.js';
import { FILES, type Project } from './templates.js';

/** What follows the install, and the paragraphs that explain it. */
interface Steps {
  commands: string[][];
  advice: (string | undefined)[];
}

export function nextSteps(project: Project, dir: string, written: string[], install: string[][]): string {
  const count = project.tools.length;
  const others = written.filter((file) => !file.startsWith(`${FILES.operations}/`));
  const folder = resolve(dir);
  const { commands, advice } = project.hasCode ? withCode(project) : withNoCode(project, folder);
  const lines = [
    ...(folder === process.cwd() ? [] : [enter(folder)]),
    ...[...install, ...commands].map((words) => words.map((word) => quote(word)).join(' ')),
  ];
  const paragraphs = [
    `Wrote ${others.join(', ')} and ${count} ${count === 1 ? 'file' : 'files'} in ${FILES.operations}/.`,
    variablesAdvice(project),
    `Next:\n${lines.map((line) => `  ${line}`).join('\n')}`,
    ...advice,
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}

function withCode(project: Project): Steps {
  const { args, advice } = firstCall(project);
  return {
    commands: [
      ['npx', 'graphql-codegen', '--config', FILES.config],
      ['npx', 'tsx', FILES.client, ...args],
    ],
    advice: [
      advice,
      mutationsAdvice(project, FILES.server),
      `Edit the operations and generate again. An MCP client starts the server with \`npx tsx ${FILES.server}\`.`,
    ],
  };
}

function withNoCode(project: Project, folder: string): Steps {
  const { endpoint, headers } = project.connection;
  const variables = [...(endpoint ? [] : [ENDPOINT_VARIABLE]), ...headers.map(([, variable]) => variable)];
  // A client starts the server in any folder, where `npx` would miss the project's copy and ask the registry.
  const command = join(folder, 'node_modules', ownPackage.name, 'dist/cli/index.js');
  const settings = {
    command: 'node',
    args: [command, 'start', join(folder, FILES.serverFile)],
    ...(variables.length > 0 && { env: Object.fromEntries(variables.map((name) => [name, '...'])) }),
  };
  return {
    commands: [['npx', ownPackage.name, 'start']],
    advice: [
      `That reports any mistake in the files, and then waits on stdio until Ctrl-C. An MCP client starts it with these settings:\n${JSON.stringify(settings)}`,
      mutationsAdvice(project, FILES.serverFile),
      `Edit the operations and start it again. To serve HTTP, set \`port\` in ${FILES.serverFile}.`,
    ],
  };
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

function mutationsAdvice({ tools, mutations }: Project, file: string): string | undefined {
  if (mutations !== 'deny' || !tools.some(isMutation)) return undefined;
  return `Mutations are denied until \`mutations\` in ${file} allows them.`;
}
