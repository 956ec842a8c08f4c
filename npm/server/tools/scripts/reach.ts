// Which tools a script may call: the read tools among those that its caller can see.
import { closest } from 'fastest-levenshtein';
import { OperationError } from '../../../runtime/index.js';
import type { Row } from '../table.js';

export function namesInReach(visible: readonly Row[]): string[] {
  return visible.filter(({ mutates }) => !mutates).map(({ name }) => name);
}

export function reach(visible: readonly Row[], given: string): Row {
  const row = visible.find(({ name }) => name === given);
  if (row && !row.mutates) return row;
  if (row) throw new OperationError('denied', `${given} changes data, so no script can call it. Call it directly.`);
  // MCP allows no longer name.
  const [name, names] = [given.slice(0, 128).toWellFormed(), namesInReach(visible)];
  const advice = names.length > 0 ? ` The nearest is ${closest(name, names)}.` : '';
  throw new OperationError('arguments', `Scripts have no tool named ${JSON.stringify(name)}.${advice}`);
}
