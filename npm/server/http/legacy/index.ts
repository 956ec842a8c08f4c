// All that serves only the clients of 2025-11-25 and before, which the SDK's stateless handler leaves without
// cancellation, questions and news of changed tools.
export { Cancellations } from './cancellation.js';
export { createChangeStreams } from './change-streams.js';
export { Questions } from './questions.js';
export { withSessionId } from './session.js';

const REVISIONS = ['2025-11-25', '2025-06-18', '2025-03-26'];

/** Whether the SDK would take these headers with a message that has no envelope. */
export function isPlainLegacy(headers: Headers): boolean {
  const revision = headers.get('mcp-protocol-version');
  return revision === null || REVISIONS.includes(revision);
}
