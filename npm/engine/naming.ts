// Applies a `namingConvention` that is a function, as graphql-codegen's own plugins do.
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { once } from '../support/index.js';
import type { McpPluginConfig, NamingFunction } from './config.js';

export function createNameConverter(convention: McpPluginConfig['namingConvention']): (name: string) => string {
  const detailed = typeof convention === 'object' ? convention : undefined;
  const pointer = (typeof convention === 'object' ? convention?.typeNames : convention) ?? 'change-case-all#pascalCase';
  const keepsUnderscores = !detailed?.typeNames && !detailed?.transformUnderscore;
  const converter = once(() => load(pointer));
  const convert = (text: string): string => String(converter()(text));
  return keepsUnderscores ? (name) => name.split('_').map(convert).join('_') : convert;
}

function load(pointer: NamingFunction): (name: string) => string {
  if (typeof pointer === 'function') return pointer;
  const [moduleName = '', exportName = ''] = pointer.split('#');
  let loaded: Record<string, unknown>;
  try {
    const isChangeCase = moduleName === 'change-case' || moduleName === 'change-case-all';
    loaded = isChangeCase
      ? createRequire(import.meta.url)('change-case-all')
      : createRequire(resolve('index.js'))(moduleName);
  } catch {
    throw new Error(`cannot load the module \`${moduleName}\``);
  }
  const convert = loaded[exportName] ?? loaded;
  if (typeof convert !== 'function') throw new Error(`\`${pointer}\` is not a function`);
  return convert as (name: string) => string;
}
