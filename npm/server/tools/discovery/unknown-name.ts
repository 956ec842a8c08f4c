import type { OperationError } from '../../../runtime/index.js';
import { unknownName } from '../../../toolset/index.js';
import type { Row } from '../table.js';
import type { Rank } from './ranking.js';

export async function unknownTool(name: string, rank: Rank, visible: readonly Row[]): Promise<OperationError> {
  const nearest = (await rank(name, visible, 'words')).map(({ found }) => found);
  return unknownName('tool', name, nearest);
}
