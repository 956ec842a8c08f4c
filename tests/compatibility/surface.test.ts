import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandLineSurface, exportedSurface } from './surface.js';

const snapshot = join(import.meta.dirname, 'surface.txt');

test('the public surface has lost nothing, and has gained only what surface.txt lists', async () => {
  const surface = new Set([...exportedSurface(), ...(await commandLineSurface())].sort());

  // This comes first, so that `vitest --update` can add a line but cannot drop one.
  const promised = readFileSync(snapshot, 'utf8').split('\n').filter(Boolean);
  const lost = promised.filter((line) => !surface.has(line));
  expect(lost, 'What was public has to keep working').toEqual([]);

  await expect(`${[...surface].join('\n')}\n`).toMatchFileSnapshot(snapshot);
});
