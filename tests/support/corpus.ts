import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { corpus } from '../../scripts/support/paths.js';
import { type Generated, generate } from './codegen.js';
import { isReleaseTier } from './tier.js';

/** The names of its projects. Empty where it is absent. */
export const corpora: string[] = existsSync(corpus) ? readdirSync(corpus).sort() : [];

const LARGE = ['github', 'linear', 'saleor'];

/** For a test that takes long on a large project: the small ones, and all of them in the release tier. */
export const affordableCorpora: string[] = corpora.filter((name) => isReleaseTier || !LARGE.includes(name));

export const corpusSchema = (name: string): string => join(corpus, name, 'schema.graphql');

export function generateCorpus(name: string, config: Record<string, unknown> = {}): Promise<Generated> {
  const host = {
    schema: corpusSchema(name),
    documents: join(corpus, name, 'operations/**/*.graphql'),
    // The acceptance checks validate them, and it is most of the host's time.
    config: { skipDocumentsValidation: true },
  };
  return generate({ schema: '', operations: {}, config, host });
}
