// Finds what the `schema` and `documents` of a config point at, by codegen's rules.
import { relative } from 'node:path';
import { glob } from 'tinyglobby';
import { CODE_FILE, isPattern, type Options } from '../../codegen/index.js';

export const IMPORT = /^#\s*import\s.*['"]/m;

/** `what` follows "can load" or the like. */
export function needsHost(what: string): Error {
  return new Error(
    `Only GraphQL Code Generator can ${what}. Run \`npx graphql-codegen\`, which can also write a manifest for \`start\`.`,
  );
}

/** The absolute paths that the patterns match, in order. `outputs` are never sources. */
export async function filesOf(pointers: Options, cwd: string, outputs: string[] = []): Promise<string[]> {
  for (const [pointer, options] of Object.entries(pointers)) {
    // It may hold a token, or a whole schema.
    if (!isPattern(pointer)) throw needsHost('load GraphQL from the config itself, from git or from a registry');
    const [option] = Object.keys(options ?? {});
    if (option) throw needsHost(`load ${pointer} with the option \`${option}\``);
  }
  // The loaders take a backslash for a separator on every system.
  const patterns = Object.keys(pointers).map((pointer) => pointer.replaceAll('\\', '/'));
  const found = await glob(patterns, { cwd, absolute: true });
  const files = found.filter((file) => !outputs.some((output) => relative(output, file) === '')).sort();
  const code = files.find((file) => CODE_FILE.test(file));
  if (code) throw needsHost(`read GraphQL out of code, such as ${relative(cwd, code)}`);
  return files;
}

export function nothingFound(key: string, pointers: Options): Error {
  return new Error(`\`${key}\` matches no file with GraphQL in it: ${Object.keys(pointers).join(', ')}`);
}
