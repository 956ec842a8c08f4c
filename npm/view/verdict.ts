// A write's verdict in words for the person. The server's own are for the model.
import type { ViewData } from '../runtime/result/index.js';
import type { Tone } from './dom.js';

export const VERDICTS: Record<NonNullable<ViewData['verdict']>, [Tone, string]> = {
  applied: ['success', 'The change was applied.'],
  unconfirmed: ['warning', 'The change was sent, but the answer does not show that it was made.'],
  partial: ['warning', 'The change was applied in part.'],
  refused: ['danger', 'The change was refused.'],
  unknown: ['warning', 'The change may have been applied. Check before trying again.'],
  'not-run': ['plain', 'Nothing was changed.'],
};
