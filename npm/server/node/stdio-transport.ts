import type { Writable } from 'node:stream';
import {
  type JSONRPCMessage,
  type ListToolsResult,
  ProtocolErrorCode,
  type RequestId,
} from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { afterIo } from '../../support/index.js';
import { createListEncoder } from '../tools/index.js';

/** The SDK's transport closes as soon as the input ends, which aborts what is running. This one drains first. */
export class DrainingTransport extends StdioServerTransport {
  readonly closed: Promise<void>;
  isClosed = false;
  #resolveClosed = (): void => {};
  readonly #encodeList = createListEncoder();
  readonly #output: Writable;
  readonly #drain: () => Promise<void>;
  /** The client's requests, and the server's own. */
  readonly #unanswered = new Set<unknown>();
  readonly #questions = new Set<RequestId>();

  constructor(output: Writable, drain: () => Promise<void>) {
    super(process.stdin, output);
    this.#output = output;
    this.#drain = drain;
    this.closed = new Promise((resolve) => {
      this.#resolveClosed = resolve;
    });
  }

  get hasUnanswered(): boolean {
    return this.#unanswered.size > 0;
  }

  override start(): Promise<void> {
    const deliver = this.onmessage;
    this.onmessage = (message) => {
      this.#noteReceived(message);
      deliver?.(message);
    };
    return super.start();
  }

  override send(message: JSONRPCMessage): Promise<void> {
    if (!('method' in message)) this.#unanswered.delete(message.id);
    else if ('id' in message) {
      this.#questions.add(message.id);
      if (hasInputEnded()) void afterIo().then(() => this.#failQuestions());
    } else if (message.method === 'notifications/cancelled') {
      this.#questions.delete(message.params?.requestId as RequestId);
    }
    const isList = 'result' in message && Array.isArray(message.result.tools);
    return isList ? this.#sendList(message.id, message.result as ListToolsResult) : super.send(message);
  }

  async #sendList(id: RequestId, result: ListToolsResult): Promise<void> {
    // Until it is written, a stop must wait for it.
    this.#unanswered.add(id);
    try {
      const parts = await this.#encodeList(id, result);
      const isCancelled = !this.#unanswered.has(id);
      if (this.#output.writable && !isCancelled) for (const part of [...parts, '\n']) this.#output.write(part);
    } finally {
      this.#unanswered.delete(id);
    }
  }

  override async close(): Promise<void> {
    if (hasInputEnded() && !this.#output.destroyed) {
      this.#failQuestions();
      await this.#drain();
    }
    this.isClosed = true;
    await super.close();
    this.#resolveClosed();
  }

  #noteReceived(message: JSONRPCMessage): void {
    if (!('method' in message)) this.#questions.delete(message.id as RequestId);
    else if (message.method === 'notifications/cancelled') this.#unanswered.delete(message.params?.requestId);
    // A subscription never ends by itself, so it is not waited for.
    else if ('id' in message && message.method !== 'subscriptions/listen') this.#unanswered.add(message.id);
  }

  /** A call that waits for the person would otherwise wait in vain. */
  #failQuestions(): void {
    const error = { code: ProtocolErrorCode.InternalError, message: 'The input ended before the client answered.' };
    for (const id of this.#questions) this.onmessage?.({ jsonrpc: '2.0', id, error });
  }
}

function hasInputEnded(): boolean {
  return process.stdin.readableEnded || process.stdin.destroyed;
}
