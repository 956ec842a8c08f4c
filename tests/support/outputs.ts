import { type Generated, generate, type Input, OUTPUT, PLUGIN } from './codegen.js';

/** Generates the module, and beside it the output of one `emit` from the same config. */
export async function generateWith(
  emit: string,
  { config = {}, ...input }: Input,
): Promise<Generated & { output: string; outputPath: string }> {
  const file = emit === 'report' ? 'report.html' : `${emit}.json`;
  const generates = { [OUTPUT]: { plugins: [PLUGIN] }, [file]: { plugins: [PLUGIN], config: { emit } } };
  const generated = await generate({ ...input, host: { config, generates } });
  return { ...generated, output: generated.project.read(file), outputPath: generated.project.path(file) };
}
