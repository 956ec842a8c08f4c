import { normalize, relative } from 'node:path';
import type { GraphQLSchema } from 'graphql';
import { GenerationError } from '../../engine/index.js';
import { INTROSPECTION_LIMITS, readSchema, USE_A_FILE } from '../../explore/introspection/index.js';
import { messageOf } from '../../runtime/errors/index.js';
import type { ToolDefinition } from '../../runtime/index.js';
import { createRedact, type HeaderValues } from '../../runtime/transport/index.js';
import { type ContentFolders, toolMentions } from '../../server/content/index.js';
import { ADDED_TOOLS } from '../../server/tools/index.js';
import { quote } from '../../support/index.js';
import { readHeaders } from '../headers.js';
import { isCurrent, refreshSchema } from '../saved-schema/index.js';
import type { CheckFlags } from './index.js';
import { checkOperation } from './operation.js';
import { type CheckedApi, readProject } from './project.js';
import { type Outcome, printOutcome } from './report.js';

export async function runCheck(file: string | undefined, flags: CheckFlags): Promise<void> {
  const schemaHeaders = readHeaders('--schema-header', flags.schemaHeader, flags.schemaHeaderEnv);
  const { apis, server } = await readProject(file, flags);
  const outcome: Outcome = { checked: new Set(), findings: [], errors: [] };
  /** Whether each is allowed, by the name that clients see. */
  const served = new Map<string, boolean>();
  const asked = await Promise.allSettled(apis.map((api) => introspect(api, schemaHeaders)));
  const schemas = asked.map((it) => (it.status === 'fulfilled' ? it.value : undefined));
  const labelled = ({ label }: CheckedApi, text: string): string => (label ? `${label}: ${text}` : text);

  // All come before any update, so that the verdict is on the tools that are served now.
  const loaded = await Promise.allSettled(apis.map((api) => api.loadTools()));

  async function update(api: CheckedApi, live: GraphQLSchema): Promise<boolean> {
    if (!api.saved) {
      console.log(labelled(api, 'A manifest has no saved schema. Update the project that generates it.'));
      return false;
    }
    const keyOf = ({ saved }: CheckedApi): string =>
      Object.keys(saved?.schema ?? {})
        .map(normalize)
        .join();
    const sharers = schemas.filter((_, index) => keyOf(apis[index] as CheckedApi) === keyOf(api));
    const refresh = await refreshSchema(api.saved, live, sharers);
    if (refresh.outcome === 'left') outcome.errors.push(labelled(api, refresh.message));
    else console.log(labelled(api, refresh.message));
    return refresh.outcome === 'written';
  }

  function checkTools(api: CheckedApi, tools: ToolDefinition[], live: GraphQLSchema | undefined): void {
    const redact = createRedact({ endpoint: api.endpoint, headers: { ...api.headers, ...schemaHeaders }, caller: {} });
    for (const tool of tools) {
      const [subject, { operation }] = [api.prefix + tool.name, tool.document];
      served.set(subject, operation.type !== 'subscription' && api.allows(tool));
      if (!live || !served.get(subject)) continue;
      outcome.checked.add(subject);
      for (const { severity, message } of checkOperation(operation, live))
        outcome.findings.push({
          subject,
          severity,
          message: quote(
            redact(message)
              .replace(/[\s\p{Cc}]+/gu, ' ')
              .trim(),
          ),
        });
    }
  }

  let hasAllTools = true;
  for (const [index, api] of apis.entries()) {
    const [answer, live] = [asked[index], schemas[index]];
    if (answer?.status === 'rejected') outcome.errors.push(labelled(api, withoutFileAdvice(answer.reason)));
    let tools = loaded[index];
    const isUpdated = flags.update && live && (await update(api, live));
    // An operation may need what only the new schema has.
    if (isUpdated && tools?.status === 'rejected') [tools] = await Promise.allSettled([api.loadTools()]);
    if (tools?.status === 'fulfilled') {
      checkTools(api, tools.value, live);
      continue;
    }
    hasAllTools = false;
    const message = messageOf(tools?.reason);
    if (live && api.saved && isAboutOperations(tools?.reason) && (await isCurrent(api.saved, live)))
      outcome.findings.push({ subject: labelled(api, 'The operations'), severity: 'failure', message });
    else outcome.errors.push(labelled(api, message));
  }

  try {
    if (server && hasAllTools) {
      await checkMentions(server.folders, served, outcome);
      server.checkSets(served);
    }
  } catch (error) {
    outcome.errors.push(messageOf(error));
  }
  process.exitCode = printOutcome(outcome);
}

function introspect({ endpoint, headers }: CheckedApi, added: HeaderValues): Promise<GraphQLSchema> {
  return readSchema(endpoint, { ...INTROSPECTION_LIMITS, schemaHeaders: { ...headers, ...added }, httpClient: 'pool' });
}

/** A file cannot stand in for the live API. */
function withoutFileAdvice(error: unknown): string {
  return messageOf(error).replace(USE_A_FILE, '').trim();
}

function isAboutOperations(error: unknown): boolean {
  if (error instanceof GenerationError) return error.diagnostics.some(({ kind }) => kind === 'invalid-document');
  return error instanceof Error && isAboutOperations(error.cause);
}

async function checkMentions(folders: ContentFolders, served: Map<string, boolean>, { findings }: Outcome) {
  for (const { tool, file, line } of await toolMentions(folders, [...served.keys()])) {
    if (served.get(tool) || Object.values<string>(ADDED_TOOLS).includes(tool)) continue;
    const [severity, why] = served.has(tool) ? (['unsure', 'allow'] as const) : (['failure', 'have'] as const);
    const message = `It names the tool ${tool}, which the server does not ${why}.`;
    findings.push({ subject: `${relative('.', file)}:${line}`, severity, message });
  }
}
