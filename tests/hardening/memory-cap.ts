import { expect } from 'vitest';
import { createProject } from '../support/project.js';

/** Node's flag bounds only the JavaScript heap. The peak resident size also counts buffers and the engine's memory. */
export function memoryCap(mebibytes: number): { env: Record<string, string>; expectKept(): void } {
  const project = createProject({
    'record.cjs': `process.on('exit', () =>
      require('node:fs').writeFileSync(__dirname + '/peak', String(process.resourceUsage().maxRSS / 1024)));`,
  });
  const record = JSON.stringify(project.path('record.cjs'));
  return {
    env: { NODE_OPTIONS: `--max-old-space-size=${mebibytes} --require ${record}` },
    expectKept: () => expect(Number(project.read('peak')), 'peak MiB').toBeLessThan(mebibytes),
  };
}
