// Reads a codegen config that is data, and refuses what would make the host write other bytes.
import { byName, type Config, isThisPackage, type Options, type Output } from '../../codegen/index.js';
import { isObject } from '../../support/index.js';
import { parseJson, readText } from '../files.js';
import { needsHost } from '../sources/index.js';
import { findConfig } from './places.js';

/** Codegen's spelling: `${NAME}`, or `${NAME:default}` with quotes or without. */
const VARIABLE = /\$\{(\w+)(?::([^}]+))?\}/g;

/** Options that change what codegen's loaders give. They may stand at the root, or in its `config`. */
const LOADER_OPTIONS = ['commentDescriptions', 'customFetch', 'noLocation', 'pluginLoader', 'require'];

export async function readConfig(given: string | undefined): Promise<Config> {
  const file = given ?? findConfig();
  if (file === undefined) throw new Error('This folder has no codegen.yml or codegen.json. Give --config FILE.');
  if (!/\.(json|ya?ml)$/.test(file)) throw needsHost(`run a config that is code, such as ${file}`);

  const text = withVariables(await readText(file), file);
  const config = file.endsWith('.json')
    ? parseJson(text, file)
    : (await import('../yaml.js')).parseYaml(text, file).value;
  if (!isObject(config) || !isObject(config.generates)) throw new Error(`${file} has no \`generates\`.`);
  return config;
}

/** Codegen writes "undefined" for a variable that is not set, which is never what was meant. */
function withVariables(text: string, file: string): string {
  const fill = (written: string, name: string, fallback: string | undefined, at: number): string => {
    const value = process.env[name] || fallback?.trim().replace(/^(["'])(.+)\1$/, '$2');
    const isInComment = /^\s*#/.test(text.slice(text.lastIndexOf('\n', at) + 1, at));
    if (value !== undefined || isInComment) return value ?? written;
    throw new Error(`${file} needs the environment variable ${name}, which is not set.`);
  };
  return text.replace(VARIABLE, fill);
}

export function refuseHostFeatures(root: Config, file: string, output: Output): void {
  const loading: Options = { ...root, ...root.config };
  const option = LOADER_OPTIONS.find((name) => loading[name]);
  if (option) throw needsHost(`apply the option \`${option}\``);
  if (loading.skipGraphQLImport === false) throw needsHost('follow `# import` in documents');
  if (Object.keys({ ...root.hooks, ...output.hooks }).length > 0) throw needsHost(`run the hooks of ${file}`);
  if (output.preset) throw needsHost(`run the preset of ${file}`);
  const others = Object.keys(byName([output.plugins, output.documentTransforms]));
  const other = others.find((name) => !isThisPackage(name));
  if (other) throw needsHost(`run \`${other}\`, which ${file} has beside this plugin`);
}
