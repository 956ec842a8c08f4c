// The wording for a call that got no turn at the API.

import type { Progress } from '../http/index.js';
import type { Operation } from '../operation/index.js';
import { OperationError } from './errors.js';

/** A call gets no turn: the queue is `full`, the API has `held` its sender, or the turn came too `late`. */
export class NoTurn extends Error {
  readonly reason: 'full' | 'held' | 'late';
  /** When it is worth trying again. */
  readonly waitMs: number;

  constructor(reason: NoTurn['reason'], waitMs: number) {
    super(reason);
    this.reason = reason;
    this.waitMs = waitMs;
  }
}

export function noTurn(
  { toolName }: Operation,
  { reason, waitMs }: NoTurn,
  timeoutMs: number,
  { attempts }: Progress,
): OperationError {
  // A query may already have gone with a token that the API refused.
  const ending = `${attempts === 0 ? 'Nothing was sent. ' : ''}Try again in ${Math.max(Math.ceil(waitMs / 1000), 1)} s.`;
  switch (reason) {
    case 'full':
      return new OperationError('busy', `${toolName} was refused: too many calls are waiting for the API. ${ending}`);
    case 'held':
      return new OperationError('busy', `${toolName} was held back: the API has asked for a pause. ${ending}`);
    case 'late': {
      const what = `${toolName} timed out: too little of its ${timeoutMs} ms was left when its turn at the API came.`;
      return new OperationError('timeout', `${what} ${ending}`);
    }
  }
}
