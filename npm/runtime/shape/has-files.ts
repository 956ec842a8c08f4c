import { memoized } from '../../support/index.js';
import { objectIn } from './objects.js';
import type { Field, Shape } from './types.js';

/** Whether `@mcpFile` marks any field of a result. */
export const hasFiles: (shape: Shape) => boolean = memoized((shape) => {
  const { fields = {}, fragments = [], branches = [] } = objectIn(shape) ?? {};
  const holdsFiles = (field: Field): boolean => field.file !== undefined || hasFiles(field.shape);
  return Object.values(fields).some(holdsFiles) || [...fragments, ...branches].some(hasFiles);
});
