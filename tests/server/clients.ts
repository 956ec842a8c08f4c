import { Client as Client2, StreamableHTTPClientTransport as Http2 } from '@modelcontextprotocol/client';
import { StdioClientTransport as Stdio2 } from '@modelcontextprotocol/client/stdio';
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as Stdio1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as Http1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, onTestFinished } from 'vitest';

export const MODERN = 'SDK 2 on 2026-07-28';
export const LEGACY = ['SDK 1 on 2025-11-25', 'SDK 2 on 2025-11-25'] as const;
export const CLIENTS = [...LEGACY, MODERN] as const;
export type ClientKind = (typeof CLIENTS)[number];

type Action = 'accept' | 'decline' | 'cancel';

interface ClientOptions {
  headers?: Record<string, string>;
  /** Answers the server's questions. Without it, the client declares no elicitation. */
  person?: (message: string) => Action | Promise<Action>;
  /** It declares MCP Apps. */
  views?: boolean;
}

/** A person's yes to the server's question. */
export const APPROVAL = { action: 'accept', content: { approve: true } } as const;

const WITH_VIEWS = { extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } } };

const info = { name: 'tests', version: '1' };

/** A real client, closed after the test, of a URL or of a script on stdio. SDK 1's methods have the same shapes. */
export async function connect(
  kind: ClientKind,
  target: string | { script: string; nodeOptions?: string[]; args?: string[] },
  { headers = {}, person, views }: ClientOptions = {},
): Promise<Client2> {
  const capabilities = { ...(person && { elicitation: {} }), ...(views && WITH_VIEWS) };
  async function answer({ params }: { params: { message: string } }) {
    const action = (await person?.(params.message)) ?? 'cancel';
    return action === 'accept' ? APPROVAL : { action };
  }
  const open = <H, S>(Http: new (url: URL, options: object) => H, Stdio: new (options: never) => S) =>
    typeof target === 'string'
      ? new Http(new URL(target), { requestInit: { headers } })
      : new Stdio({
          command: process.execPath,
          args: [...(target.nodeOptions ?? []), target.script, ...(target.args ?? [])],
          stderr: 'ignore',
        } as never);

  if (kind === 'SDK 1 on 2025-11-25') {
    const client = new Client1(info, { capabilities });
    if (person) client.setRequestHandler(ElicitRequestSchema, answer);
    await client.connect(open(Http1, Stdio1));
    onTestFinished(() => client.close());
    return client as unknown as Client2;
  }
  const client = new Client2(info, { capabilities, ...(kind === MODERN && { versionNegotiation: { mode: 'auto' } }) });
  if (person) client.setRequestHandler('elicitation/create', answer);
  await client.connect(open(Http2, Stdio2));
  onTestFinished(() => client.close());
  if (!kind.endsWith(String(client.getNegotiatedProtocolVersion()))) throw new Error(`${kind} got another version`);
  return client;
}

export async function toolNames(client: Client2): Promise<string[]> {
  return (await client.listTools()).tools.map(({ name }) => name);
}

export function failure(text: string | RegExp) {
  return { isError: true, content: [{ type: 'text', text: expect.stringMatching(text) }] };
}

/** A 2026-07-28 request written out, for what a well-behaved client would not send or would hide. */
export function rawRequest(method: string, params: Record<string, unknown> = {}, headers: object = {}) {
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientInfo': info,
    'io.modelcontextprotocol/clientCapabilities': { elicitation: {} },
  };
  return {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      'mcp-protocol-version': '2026-07-28',
      'mcp-method': method,
      ...(typeof params.name === 'string' && { 'mcp-name': params.name }),
      ...headers,
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params: { ...params, _meta } }),
  };
}

export async function rawResult(url: string, method: string, params?: Record<string, unknown>, headers?: object) {
  const { result } = (await (await fetch(url, rawRequest(method, params, headers))).json()) as { result: unknown };
  return result as Record<string, unknown>;
}
