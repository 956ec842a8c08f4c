import { OperationError } from '../../../runtime/index.js';
import type { Row } from '../table.js';
import type { Rank } from './ranking.js';

const MAX_SUGGESTIONS = 5;

export async function unknownTool(name: string, rank: Rank, visible: readonly Row[]): Promise<OperationError> {
  const nearest = (await rank(name, visible, 'words')).map(({ found }) => found);
  return unknownName('tool', name, nearest);
}

export function unknownName(kind: string, name: string, nearest: readonly { name: string }[]): OperationError {
  const names = nearest.slice(0, MAX_SUGGESTIONS).map((found) => found.name);
  const advice = names.length > 0 ? ` The nearest are: ${names.join(', ')}.` : '';
  return new OperationError(
    'arguments',
    `No ${kind} is named ${JSON.stringify(name.slice(0, 128).toWellFormed())}.${advice}`,
  );
}
