import { serve } from '../../server/index.js';
import { log } from '../../support/index.js';
import { readServerFile } from '../server-file/index.js';

export async function runStart(file: string): Promise<void> {
  const { url } = await serve((await readServerFile(file)).options);
  if (!url) log('Serving on stdio');
}
