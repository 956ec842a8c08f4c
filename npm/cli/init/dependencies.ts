// The packages that a written project needs.
import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isObject } from '../../support/index.js';
import { parseJson, readText } from '../files.js';
import { ownPackage as own, ownPackageFile } from '../package.js';

const ownFolder = dirname(ownPackageFile);

/** npm would link a clone, whose own copy of graphql cannot read the host's schema. So the project gets a tarball. */
const isClone = basename(dirname(ownFolder)) !== 'node_modules';

type Ranges = Record<string, string>;

export interface PackageJson {
  dependencies?: Ranges;
  devDependencies?: Ranges;
}

export async function readPackageJson(dir: string): Promise<PackageJson | undefined> {
  const file = join(dir, 'package.json');
  if (!existsSync(file)) return undefined;
  const json = parseJson(await readText(file), file);
  if (!isObject(json)) throw new Error(`${file} must hold a JSON object.`);
  return json;
}

export async function newPackageJson(hasCode: boolean): Promise<string> {
  return `${JSON.stringify({ private: true, type: 'module', ...(await needed(hasCode)) }, null, 2)}\n`;
}

/** A project's own package.json is left for npm to edit, and its versions stay as they are. */
export async function installCommands(existing: PackageJson | undefined, hasCode: boolean): Promise<string[][]> {
  const present = { ...existing?.dependencies, ...existing?.devDependencies };
  const pack = isClone && !(own.name in present) ? [['npm', 'pack', '--silent', '--ignore-scripts', ownFolder]] : [];
  const adding = (ranges: Ranges = {}, ...flags: string[]): string[][] => {
    const specs = Object.entries(ranges).flatMap(([name, range]) => (name in present ? [] : `${name}@${range}`));
    return specs.length > 0 ? [['npm', 'install', ...flags, ...specs]] : [];
  };
  const { dependencies, devDependencies } = await needed(hasCode);
  const additions = existing ? [...adding(dependencies), ...adding(devDependencies, '--save-dev')] : [];
  return [...pack, ...(additions.length > 0 ? additions : [['npm', 'install']])];
}

async function needed(hasCode: boolean): Promise<PackageJson> {
  const dependencies = { graphql: '^16', [own.name]: await ownRange(), ...(hasCode && { tsx: '^4' }), zod: '^4.2' };
  if (!hasCode) return { dependencies };
  return {
    dependencies,
    // Codegen 8 needs Node 22.
    devDependencies: { '@graphql-codegen/cli': '^7', '@modelcontextprotocol/client': '^2' },
  };
}

/** The source that this copy came from, since a clone, a tarball or a git URL may be of no published version. */
async function ownRange(): Promise<string> {
  if (isClone) return `file:${own.name}-${own.version}.tgz`;
  const installer = resolve(ownFolder, '../..');
  const { dependencies, devDependencies } = (await readPackageJson(installer)) ?? {};
  const range = { ...dependencies, ...devDependencies }[own.name] ?? '';
  if (range.startsWith('file:')) return `file:${resolve(installer, range.slice('file:'.length))}`;
  const mayHoldToken = /https?:.*[@?]/.test(range);
  return /^(git|https?:)/.test(range) && !mayHoldToken ? range : `^${own.version}`;
}
