import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Generated, generate } from './codegen.js';
import { repositoryRoot } from './project.js';

const folder = join(repositoryRoot, '../shared/corpus');

/** Real projects, which belong to others and are not in the repository. Empty where they are absent. */
export const corpora: string[] = existsSync(folder) ? readdirSync(folder).sort() : [];

export const corpusSchema = (name: string): string => join(folder, name, 'schema.graphql');

export function generateCorpus(name: string, config: Record<string, unknown> = {}): Promise<Generated> {
  const host = {
    schema: corpusSchema(name),
    documents: join(folder, name, 'operations/**/*.graphql'),
    // The acceptance checks validate them, and it is most of the host's time.
    config: { skipDocumentsValidation: true },
  };
  return generate({ schema: '', operations: {}, config, host });
}
