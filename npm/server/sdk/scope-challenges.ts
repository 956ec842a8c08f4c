// The SDK answers a read with HTTP 403 when a token fails a `scopeChallenge`. It lets a request with no token through,
// and guards neither what a template lists nor completions. Those are guarded here.
import {
  type CompleteResult,
  isSpecType,
  type McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type RegisteredPrompt,
  type RegisteredResource,
  type RegisteredResourceTemplate,
  ResourceTemplate,
  type ServerContext,
  UriTemplate,
} from '@modelcontextprotocol/server';

export type Entry = RegisteredResource | RegisteredResourceTemplate | RegisteredPrompt;

export interface NamedEntry {
  name: string;
  entry: Entry;
}

/** The request that would give the caller the content. */
type Reading =
  | { method: 'resources/read'; params: { uri: string } }
  | { method: 'prompts/get'; params: { name: string; arguments: Record<string, string> } };

export function requireToken(name: string, entry: Entry, context: ServerContext): void {
  if (!lacksToken(entry, context)) return;
  throw new ProtocolError(
    ProtocolErrorCode.InvalidRequest,
    `${name} needs a token with the right scopes, and this server checks no tokens. Its owner must set \`auth\`.`,
  );
}

/** A template that lists only the resources that the caller may read. */
export function guardListing(template: ResourceTemplate, entry: () => Entry): ResourceTemplate {
  const { uriTemplate, listCallback } = template;
  if (!listCallback) return template;
  const completers = uriTemplate.variableNames.map((name) => [name, template.completeCallback(name)]);
  return new ResourceTemplate(uriTemplate, {
    complete: Object.fromEntries(completers),
    async list(context) {
      if (lacksToken(entry(), context)) return { resources: [] };
      const { resources } = await listCallback(context);
      return { resources: await readable(resources, entry(), context, ({ uri }) => readingOf(uri)) };
    },
  });
}

/** Completes an argument only to values with which the caller may read the resource or get the prompt. */
export function guardCompletions({ server }: McpServer, names: readonly NamedEntry[]): void {
  server.use('completion/complete', async (request, context, next) => {
    const { params } = request;
    if (!isSpecType.CompleteRequestParams(params)) {
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'Invalid parameters for completion/complete.');
    }
    const { ref, argument } = params;
    const isMeant = ({ name, entry }: NamedEntry): boolean =>
      ref.type === 'ref/prompt'
        ? name === ref.name && !('readCallback' in entry)
        : 'resourceTemplate' in entry && String(entry.resourceTemplate.uriTemplate) === ref.uri;
    const entry = names.findLast((named) => named.entry.scopeChallenge && isMeant(named))?.entry;
    if (!entry) return next(request, context);
    if (lacksToken(entry, context)) return { completion: { values: [] } };

    const readingWith = (value: string): Reading => {
      const values = { ...params.context?.arguments, [argument.name]: value };
      if (ref.type === 'ref/prompt') return { method: 'prompts/get', params: { name: ref.name, arguments: values } };
      return readingOf(new UriTemplate(ref.uri).expand(values));
    };
    const { completion } = (await next(request, context)) as CompleteResult;
    // `total` and `hasMore` would count the values that are kept back.
    return { completion: { values: await readable(completion.values, entry, context, readingWith) } };
  });
}

function readingOf(uri: string): Reading {
  return { method: 'resources/read', params: { uri } };
}

async function readable<Item>(
  items: Item[],
  { scopeChallenge }: Entry,
  { mcpReq, http }: ServerContext,
  reading: (item: Item) => Reading,
): Promise<Item[]> {
  const challenges = await Promise.all(
    items.map((item) =>
      scopeChallenge?.({ request: { jsonrpc: '2.0', id: mcpReq.id, ...reading(item) }, authInfo: http?.authInfo }),
    ),
  );
  return items.filter((_, index) => challenges[index] === undefined);
}

function lacksToken({ scopeChallenge }: Entry, { http }: ServerContext): boolean {
  return scopeChallenge !== undefined && http?.authInfo === undefined;
}
