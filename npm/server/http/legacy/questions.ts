// Confirmation. The question goes out on the call's own event stream, and the answer comes in a
// request of its own, which must reach this process. The call waits here meanwhile, so it can run only once.
import type { JSONRPCMessage } from '@modelcontextprotocol/server';
import { OperationError, type OperationErrorKind } from '../../../runtime/index.js';
import { callerKey } from '../../../runtime/operation/index.js';
import { withDeadline } from '../../../runtime/transport/index.js';
import { isObject, log, type Signal } from '../../../support/index.js';
import { type Ask, personKey, QUESTION_LIFE_MS, sessionTakesForms } from '../../elicitation.js';
import type { ResolvedPost } from '../inbound.js';
import { errorResponse } from '../responses.js';
import { sessionOf } from './session.js';

const ID_PREFIX = 'confirm-';

/** A waiting call weighs the characters of its request and its question, and at least this much. */
const LEAST_WEIGHT = 16_000;
const MAX_WEIGHT = 1000 * LEAST_WEIGHT;
const MAX_WEIGHT_OF_CALLER = 100 * LEAST_WEIGHT;

interface Waiting {
  /** Who may answer. */
  addressee: string;
  owner: string;
  weight: number;
  answer(response: Record<string, unknown>): void;
}

export class Questions {
  readonly #waiting = new Map<unknown, Waiting>();
  readonly #stopping: Signal;

  /** A stopping server cannot wait for a person, so it refuses the calls that do. */
  constructor(stopping: Signal) {
    this.#stopping = stopping;
  }

  /** How to ask the client of this request, if it can be asked. */
  askerOf(post: ResolvedPost): Ask | undefined {
    const { body, caller } = post;
    if (!sessionTakesForms(caller)) return undefined;

    return async (name, form, { transport }, { mcpReq: { id: relatedRequestId, signal } }) => {
      const owner = callerKey(caller);
      const timedOut = (): Error => unconfirmed(name, 'denied', 'no answer came in 10 minutes');
      const cancelled = (): Error =>
        this.#stopping.aborted
          ? unconfirmed(name, 'busy', 'the server is stopping')
          : unconfirmed(name, 'cancelled', 'the call was cancelled');
      if (!transport) throw cancelled();
      if (this.#isFullFor(owner)) throw unconfirmed(name, 'busy', 'too many questions are open');

      const id = ID_PREFIX + crypto.randomUUID();
      const weight = Math.max(JSON.stringify([body, form]).length, LEAST_WEIGHT);
      const send = (message: JSONRPCMessage): Promise<void> => transport.send(message, { relatedRequestId });
      const put = (): Promise<Record<string, unknown>> =>
        new Promise((answer, reject) => {
          this.#waiting.set(id, { addressee: addresseeOf(post), owner, weight, answer });
          send({ jsonrpc: '2.0', id, ...form }).catch(() => reject(cancelled()));
        });
      try {
        const signals = [signal, this.#stopping];
        const response = await withDeadline({ timeoutMs: QUESTION_LIFE_MS, signals, timedOut, cancelled }, put);
        if ('result' in response) return response.result;
        throw unconfirmed(name, 'denied', 'the client failed to ask the person');
      } finally {
        // So that the client takes an unanswered question off the screen. The stream may be gone already.
        const withdrawal = { method: 'notifications/cancelled', params: { requestId: id } };
        if (this.#waiting.delete(id)) send({ jsonrpc: '2.0', ...withdrawal }).catch(() => {});
      }
    };
  }

  /** The response to a message that answers a question. Nothing for any other. */
  take(post: ResolvedPost): Response | undefined {
    const { body } = post;
    if (!isObject(body) || 'method' in body) return undefined;
    if (typeof body.id !== 'string' || !body.id.startsWith(ID_PREFIX)) return undefined;
    const question = this.#waiting.get(body.id);
    if (question?.addressee !== addresseeOf(post)) {
      const fault = 'No call waits here for this answer. It is late, a copy, or for another caller or process';
      log(`${fault}. A load balancer must route by the header mcp-session-id.`);
      // Not 404, which would tell the client that its session is over.
      return errorResponse(400, `${fault}.`);
    }
    this.#waiting.delete(body.id);
    question.answer(body);
    return new Response(null, { status: 202 });
  }

  #isFullFor(owner: string): boolean {
    let [all, own] = [0, 0];
    for (const other of this.#waiting.values()) {
      all += other.weight;
      if (other.owner === owner) own += other.weight;
    }
    return all >= MAX_WEIGHT || own >= MAX_WEIGHT_OF_CALLER;
  }
}

function addresseeOf({ caller, tools }: ResolvedPost): string {
  return JSON.stringify([sessionOf(caller), personKey(caller), tools.set]);
}

function unconfirmed(name: string, kind: OperationErrorKind, reason: string): OperationError {
  const advice = kind === 'busy' ? ' Try again in a few seconds.' : '';
  return new OperationError(kind, `${name} was not confirmed, since ${reason}. Nothing was sent.${advice}`);
}
