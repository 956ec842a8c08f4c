import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createWatcher } from './watch.js';

/** `seen` holds what the file had when its last change was told. */
async function watchOneFile() {
  const folder = fs.mkdtempSync(join(tmpdir(), 'watch-'));
  const file = join(folder, 'a.gql');
  fs.writeFileSync(file, '');
  let seen = '';
  const watch = createWatcher(() => {
    seen = fs.readFileSync(file, 'utf8');
  });
  onTestFinished(async () => {
    await watch(folder, []);
    fs.rmSync(folder, { recursive: true });
  });
  expect(await watch(folder, ['*.gql'])).toEqual([file]);
  return async (text: string): Promise<void> => {
    fs.writeFileSync(file, text);
    await vi.waitFor(() => expect(seen).toBe(text), { timeout: 60_000, interval: 1 });
  };
}

test('tells of each of many saves in a row, as by a formatter after an editor', async () => {
  const save = await watchOneFile();
  for (const letter of 'abcdefghij') await save(letter);
});

test('polls when the system gives no more watches', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  const watch = vi.spyOn(fs, 'watch').mockImplementation(() => {
    throw Object.assign(new Error('System limit for number of file watchers reached'), { code: 'ENOSPC' });
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    for (const spy of [logged, watch]) spy.mockRestore();
    syncBuiltinESMExports();
  });
  const save = await watchOneFile();
  await save('a');
  expect(logged.mock.calls.join()).toContain('files are polled');
});
