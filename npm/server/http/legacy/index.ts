// All that serves only the clients of 2025-11-25 and before, which the SDK's stateless handler leaves without
// cancellation, questions and news of changed tools.
import type { ToolSource } from '../../tools/index.js';
import type { ResolvedPost } from '../inbound.js';
import { type Cancellations, createCancellations } from './cancellation.js';
import { createChangeStreams } from './change-streams.js';
import { createQuestions, type Questions } from './questions.js';

export { withSessionId } from './session.js';

const REVISIONS = ['2025-11-25', '2025-06-18', '2025-03-26'];

export interface Legacy extends Pick<Cancellations, 'onCancel'>, Pick<Questions, 'askerOf'> {
  /** Hands a cancellation or an answer to the call that it is about. It gives a response if that is all there is to do. */
  deliver(post: ResolvedPost): Response | undefined;
  /** Gives nothing for a request that gets no stream of changes. */
  openStream(request: Request): Response | undefined;
  /** Ends what a stopping server would otherwise wait for. */
  stop(): void;
}

export function createLegacy(tools: ToolSource): Legacy {
  const { onCancel, takeCancellation } = createCancellations();
  const questions = createQuestions();
  const changeStreams = tools.onChange && createChangeStreams();
  if (changeStreams) tools.onChange?.(changeStreams.announce);

  return {
    onCancel,
    askerOf: questions.askerOf,
    deliver(post) {
      takeCancellation(post);
      return questions.takeAnswer(post);
    },
    openStream: (request) => changeStreams?.open(request),
    stop() {
      questions.stop();
      changeStreams?.stop();
    },
  };
}

/** Whether the SDK would take these headers with a message that has no envelope. */
export function isPlainLegacy(headers: Headers): boolean {
  const [revision, accept] = [headers.get('mcp-protocol-version'), headers.get('accept') ?? ''];
  const isKnown = revision === null || REVISIONS.includes(revision);
  return isKnown && accept.includes('application/json') && accept.includes('text/event-stream');
}
