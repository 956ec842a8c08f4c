// The inside of codegen's process.
import { stripVTControlCharacters } from 'node:util';
import { loadCli } from '../../codegen/index.js';
import type { Reply, Request } from './index.js';
import { createSteps } from './steps.js';

const UNNAMED_HELP =
  "help: codegen checks all files as one document. Set `skipDocumentsValidation: { ignoreRules: [LoneAnonymousOperation] }` in the output's `config`.";

export function answerRequests(): void {
  if (!process.send) throw new Error('This command is for `dev` and `init --add` to start.');
  const steps = loadCli().then(createSteps, (cause) => {
    if (cause.code !== 'MODULE_NOT_FOUND') throw cause;
    const advice = "Install the project's packages, or give its folder with --dir.";
    throw new Error(`@graphql-codegen/cli is not installed in ${process.cwd()}. ${advice}`);
  });
  // The first request reports it.
  steps.catch(() => {});

  // A file is not left half written.
  let writing: Promise<unknown> = Promise.resolve();
  process.on('disconnect', () => writing.then(() => process.exit()));
  process.on('message', async ({ step, argument }: Request) => {
    const replying: Promise<Reply> = steps
      .then((all): Promise<unknown> => all[step](argument as never))
      .then(
        (value) => ({ value }),
        (error) => ({ error: describe(error) }),
      );
    if (step === 'write') writing = replying;
    // With a callback, a parent that has gone is no error.
    process.send?.(await replying, undefined, undefined, () => {});
  });
}

/** Codegen puts stack traces and general advice in its messages, which bury the place. */
function describe(error: unknown): string {
  const text = stripVTControlCharacters(messagesOf(error).join('\n'));
  if (process.env.GRAPHQL_CODEGEN_MCP_DEBUG) return text;
  return (text.includes('anonymous operation must be the only') ? `${text}\n${UNNAMED_HELP}` : text)
    .replace(/\s*GraphQL Code Generator supports:.*?run codegen again\./gs, '')
    .replace(/^\s+at .*(node_modules|node:|<anonymous>|\(index \d+\)).*$/gm, '')
    .replaceAll(`${process.cwd()}/`, '')
    .replace(/\n\s*\n/g, '\n')
    .trim();
}

function messagesOf(error: unknown): string[] {
  if (error instanceof AggregateError && error.errors.length > 0) return [...new Set(error.errors.flatMap(messagesOf))];
  // A GraphQLError prints its place.
  return [error instanceof Error && !('locations' in error) ? error.message : String(error)];
}
