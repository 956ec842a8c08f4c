import { serve } from '../../server/index.js';
import { closeOnSignal } from '../../server/node/index.js';
import { log } from '../../support/index.js';
import { readServerFile } from '../server-file/index.js';
import { startTelemetry } from './telemetry.js';

export async function runStart(file: string): Promise<void> {
  const { options } = await readServerFile(file);
  const flush = await startTelemetry(options.name);
  const { url, close } = await serve(options);
  if (flush) closeOnSignal(() => close().finally(flush));
  if (!url) log('Serving on stdio');
}
