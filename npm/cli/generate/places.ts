import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** In the order in which codegen looks. */
const PLACES = ['codegen', '.codegenrc'].flatMap((name) =>
  ['json', 'yaml', 'yml', 'js', 'ts', 'config.js'].map((extension) => `${name}.${extension}`),
);

export function findConfig(dir = '.'): string | undefined {
  return PLACES.find((place) => existsSync(join(dir, place)));
}
