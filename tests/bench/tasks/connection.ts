// A real client on a server of its own, which counts what a model would read and write.
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { type ServeOptions, serve } from 'graphql-codegen-mcp/server';
import { ScriptError } from '../../../scripts/support/process.js';

/** Gives the result's data, or `{ text }` if it has none. It throws if the call fails. */
export type CallTool = <Data>(name: string, args: object) => Promise<Data>;

export interface Exchange {
  name: string;
  /** Bytes from the model: the call's name and arguments. */
  request: number;
  /** Bytes to the model: the result's text. */
  result: number;
}

export interface Attempt {
  answer: unknown;
  /** Bytes to the model: the instructions, and the name, description and input schema of every listed tool. */
  definitions: number;
  calls: Exchange[];
}

export const bytesOf = (calls: Exchange[], part: 'request' | 'result'): number =>
  calls.reduce((sum, call) => sum + call[part], 0);

const jsonBytes = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

export async function attempt(
  title: string,
  options: ServeOptions,
  work: (callTool: CallTool) => Promise<unknown>,
): Promise<Attempt> {
  const server = await serve({ ...options, port: 0, audit: () => {} });
  const client = new Client({ name: 'bench', version: '1' });
  try {
    await client.connect(new StreamableHTTPClientTransport(new URL(server.url)));
    const { tools } = await client.listTools();
    const definitions =
      jsonBytes(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))) +
      Buffer.byteLength(client.getInstructions() ?? '');
    const calls: Exchange[] = [];
    const answer = await work(async <Data>(name: string, args: object) => {
      const request = { name, arguments: { ...args } };
      const { content, structuredContent, isError } = await client.callTool(request);
      const text = content.map((part) => (part.type === 'text' ? part.text : '')).join('');
      if (isError) throw new ScriptError(`${name} failed for ${title}: ${text}`);
      calls.push({ name, request: jsonBytes(request), result: Buffer.byteLength(text) });
      return (structuredContent ?? { text }) as Data;
    });
    return { answer, definitions, calls };
  } finally {
    await client.close();
    await server.close();
  }
}
