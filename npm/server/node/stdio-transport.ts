// MCP over stdin and stdout. The SDK's own transport closes as soon as the input ends, which aborts what is running.
import { finished } from 'node:stream';
import {
  type JSONRPCMessage,
  type ListToolsResult,
  ProtocolErrorCode,
  parseJSONRPCMessage,
  type RequestId,
  STDIO_DEFAULT_MAX_BUFFER_SIZE,
  type Transport,
} from '@modelcontextprotocol/server';
import { afterIo, parseJson } from '../../support/index.js';
import { dropNulls } from '../absent.js';
import { createListEncoder } from '../tools/index.js';

const NEWLINE = 0x0a;

export class StdioTransport implements Transport {
  onmessage: Transport['onmessage'];
  onerror: Transport['onerror'];
  onclose: Transport['onclose'];
  isClosed = false;
  /** The client's requests. */
  readonly unanswered = new Set<unknown>();
  /** The server's own. */
  readonly #questions = new Set<RequestId>();
  readonly #encodeList = createListEncoder();
  readonly #write: (part: string | Uint8Array) => void;
  readonly #onEnd: () => void;
  #line: Buffer[] = [];
  #lineBytes = 0;

  /** `onEnd` hears that no more requests will come. */
  constructor(write: (part: string | Uint8Array) => void, onEnd: () => void) {
    this.#write = write;
    this.#onEnd = onEnd;
  }

  async start(): Promise<void> {
    finished(process.stdin.on('data', this.#read), { writable: false }, () => {
      this.#failQuestions();
      this.#onEnd();
    });
  }

  async close(): Promise<void> {
    process.stdin.off('data', this.#read).pause();
    this.isClosed = true;
    this.onclose?.();
    this.#onEnd();
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (this.isClosed) return;
    if ('result' in message && Array.isArray(message.result.tools)) {
      const parts = await this.#encodeList(message.id, message.result as ListToolsResult);
      // It may have been cancelled meanwhile.
      if (this.unanswered.delete(message.id)) for (const part of [...parts, '\n']) this.#write(part);
      return;
    }
    track(message, this.#questions, this.unanswered);
    this.#write(`${JSON.stringify(message)}\n`);
    if (!process.stdin.readable) void afterIo().then(() => this.#failQuestions());
  }

  /** Once the input has ended, a call that waits for the person would wait in vain. */
  #failQuestions(): void {
    const error = { code: ProtocolErrorCode.InternalError, message: 'The input ended before the client answered.' };
    for (const id of this.#questions) this.#receive({ jsonrpc: '2.0', id, error });
  }

  readonly #read = (chunk: Buffer): void => {
    for (let start = 0, end = 0; start < chunk.length; start = end) {
      end = chunk.indexOf(NEWLINE, start) + 1 || chunk.length;
      this.#line.push(chunk.subarray(start, end));
      this.#lineBytes += end - start;
      if (this.#lineBytes > STDIO_DEFAULT_MAX_BUFFER_SIZE) {
        this.onerror?.(new Error(`A message is over the maximum size of ${STDIO_DEFAULT_MAX_BUFFER_SIZE} bytes.`));
        return void this.close();
      }
      if (chunk[end - 1] !== NEWLINE) return;
      const json = parseJson(Buffer.concat(this.#line).toString());
      [this.#line, this.#lineBytes] = [[], 0];
      if (json !== undefined) this.#receive(json);
    }
  };

  #receive(json: unknown): void {
    try {
      dropNulls(json);
      const message = parseJSONRPCMessage(json);
      track(message, this.unanswered, this.#questions);
      this.onmessage?.(message);
    } catch (error) {
      this.onerror?.(error as Error);
    }
  }
}

/** Keeps the open requests of the message's sender, and those of its receiver, up to date. */
function track(message: JSONRPCMessage, ofSender: Set<unknown>, ofReceiver: Set<unknown>): void {
  if (!('method' in message)) ofReceiver.delete(message.id);
  else if (message.method === 'notifications/cancelled') ofSender.delete(message.params?.requestId);
  // A subscription never ends by itself, so it is not waited for.
  else if ('id' in message && message.method !== 'subscriptions/listen') ofSender.add(message.id);
}
