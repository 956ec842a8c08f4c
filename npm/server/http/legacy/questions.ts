// Confirmation. The question goes out on the call's own event stream, and the answer comes in a
// request of its own, which must reach this process. The call waits here meanwhile, so it can run only once.
import type { JSONRPCResponse } from '@modelcontextprotocol/server';
import { OperationError, type OperationErrorKind } from '../../../runtime/index.js';
import { type Caller, callerKey } from '../../../runtime/operation/index.js';
import { isObject, log } from '../../../support/index.js';
import { type Ask, personKey, QUESTION_LIFE_MS } from '../../elicitation.js';
import type { ResolvedPost } from '../inbound.js';
import { errorResponse } from '../responses.js';
import { sessionOf, sessionTakesForms } from './session.js';

const ID_PREFIX = 'confirm-';

/** A waiting call weighs the characters of its request and its question, and at least this much. */
const LEAST_WEIGHT = 16_000;
const MAX_WEIGHT = 1000 * LEAST_WEIGHT;
const MAX_WEIGHT_OF_CALLER = 100 * LEAST_WEIGHT;

const STOPPING = 'the server is stopping';

export interface Questions {
  /** How to ask the client of this request, if it can be asked. */
  askerOf(post: ResolvedPost): Ask | undefined;
  /** The response to a message that answers a question. Nothing for any other. */
  takeAnswer(post: ResolvedPost): Response | undefined;
  /** Refuses the calls that wait, and any that would: a stopping server cannot wait for a person. */
  stop(): void;
}

interface Waiting {
  /** Who may answer. */
  addressee: string;
  owner: string;
  weight: number;
  answer(response: JSONRPCResponse): void;
  refuse(kind: OperationErrorKind, reason: string): void;
}

export function createQuestions(): Questions {
  const waiting = new Map<string, Waiting>();
  let isStopped = false;

  function isFullFor(owner: string): boolean {
    let [all, own] = [0, 0];
    for (const other of waiting.values()) {
      all += other.weight;
      if (other.owner === owner) own += other.weight;
    }
    return all >= MAX_WEIGHT || own >= MAX_WEIGHT_OF_CALLER;
  }

  function askerOf({ body, caller }: ResolvedPost): Ask | undefined {
    if (!sessionTakesForms(caller)) return undefined;

    return (name, form, { transport }, { mcpReq: { id: relatedRequestId, signal } }) =>
      new Promise((resolve, reject) => {
        const owner = callerKey(caller);
        if (signal.aborted || !transport) throw unconfirmed(name, 'cancelled', 'the call was cancelled');
        if (isStopped) throw unconfirmed(name, 'busy', STOPPING);
        if (isFullFor(owner)) throw unconfirmed(name, 'busy', 'too many questions are open');

        const id = ID_PREFIX + crypto.randomUUID();
        const weight = Math.max(JSON.stringify([body, form]).length, LEAST_WEIGHT);
        const timer = setTimeout(() => refuse('denied', 'no answer came in 10 minutes'), QUESTION_LIFE_MS);
        const cancel = (): void => refuse('cancelled', 'the call was cancelled');

        function end(): void {
          waiting.delete(id);
          clearTimeout(timer);
          signal.removeEventListener('abort', cancel);
        }

        function answer(response: JSONRPCResponse): void {
          end();
          if ('result' in response) resolve(response.result);
          else reject(unconfirmed(name, 'denied', 'the client failed to ask the person'));
        }

        function refuse(kind: OperationErrorKind, reason: string): void {
          end();
          // So that the client takes the question off the screen. The stream may be gone already.
          const withdrawal = { method: 'notifications/cancelled', params: { requestId: id, reason } };
          transport?.send({ jsonrpc: '2.0', ...withdrawal }, { relatedRequestId }).catch(() => {});
          reject(unconfirmed(name, kind, reason));
        }

        waiting.set(id, { addressee: addresseeOf(caller), owner, weight, answer, refuse });
        signal.addEventListener('abort', cancel);
        transport.send({ jsonrpc: '2.0', id, ...form }, { relatedRequestId }).catch(cancel);
      });
  }

  function takeAnswer({ body, caller }: ResolvedPost): Response | undefined {
    if (!isObject(body) || 'method' in body || typeof body.id !== 'string' || !body.id.startsWith(ID_PREFIX))
      return undefined;
    const question = waiting.get(body.id);
    if (question?.addressee !== addresseeOf(caller)) {
      const fault = 'No call waits here for this answer. It is late, a copy, or for another caller or process';
      log(`${fault}. A load balancer must route by the header mcp-session-id.`);
      // Not 404, which would tell the client that its session is over.
      return errorResponse(400, `${fault}.`);
    }

    question.answer(body as JSONRPCResponse);
    return new Response(null, { status: 202 });
  }

  function stop(): void {
    isStopped = true;
    for (const question of waiting.values()) question.refuse('busy', STOPPING);
  }

  return { askerOf, takeAnswer, stop };
}

function addresseeOf(caller: Caller): string {
  return JSON.stringify([sessionOf(caller), personKey(caller)]);
}

function unconfirmed(name: string, kind: OperationErrorKind, reason: string): OperationError {
  const advice = kind === 'busy' ? ' Try again in a few seconds.' : '';
  return new OperationError(kind, `${name} was not confirmed, since ${reason}. Nothing was sent.${advice}`);
}
