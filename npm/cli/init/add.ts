// `init --add`: new operation files for a project that exists.
import { existsSync, readdirSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { buildSchema, type GraphQLSchema, type OperationDefinitionNode, parse } from 'graphql';
import type { RootFieldTool } from '../../explore/index.js';
import {
  type CodegenProcess,
  type Description,
  type ExistingOperation,
  fileSet,
  type Layout,
  startCodegen,
} from '../codegen/index.js';
import { loadSchema, parseSource } from '../schema.js';
import { isMutation, rootTools } from '../tools.js';
import { CANCELLED, canAsk, chooseTools } from './choose.js';
import type { InitFlags } from './index.js';
import { FILES, type Files } from './templates.js';
import { writeAll } from './write.js';

export async function runAdd(argument: string | undefined, flags: InitFlags): Promise<void> {
  if (!flags.include && !canAsk()) throw new Error('Say which root fields to add, with --include PATTERN.');
  const codegen = startCodegen(flags.dir);
  const layout = await codegen.run('readConfig', flags);
  const project = await codegen.run('describe');
  const { operations, isMarked, hiddenScalars } = project;
  const scalarSchemas = Object.fromEntries(hiddenScalars.map((name) => [name, false as const]));
  const offered = rootTools(await schemaOf(argument, codegen, flags), flags, scalarSchemas);

  const present = (tool: RootFieldTool) => operations.find((operation) => isFor(tool, operation));
  const chosen = await chooseTools(flags.include ? offered : offered.filter((tool) => !present(tool)), flags);
  if (!chosen) {
    process.exitCode = CANCELLED;
    return;
  }

  const added = chosen.filter((tool) => !present(tool));
  const place = placeIn(layout, operations);
  const files = operationFiles(added, project, place);
  writeAll(layout.cwd, files);

  const shown = (file: string): string => relative('.', resolve(layout.cwd, file));
  const skipped = (operation: ExistingOperation): string =>
    `${shown(operation.file)} already has ${operation.name}.` +
    (isMarked && !operation.isMarked ? ' Mark it with @mcpTool, or in `tools`, to make it a tool.' : '');
  const lines = [
    ...chosen.flatMap((tool) => present(tool) ?? []).map(skipped),
    ...Object.keys(files).map((file) => `Wrote ${shown(file)}`),
  ];
  if (added.length === 0) lines.push('Nothing was written.');
  else if (place.isRead) lines.push('Edit the operations and generate again.');
  else
    lines.push(
      `Add ${place.folder}/*${place.extension} to \`documents\` in ${shown(layout.configFile)}, and generate again.`,
    );
  if (added.some(isMutation)) lines.push("A mutation is denied until the server's `mutations` allows it.");
  process.stdout.write(`${lines.join('\n')}\n`);
}

async function schemaOf(
  argument: string | undefined,
  codegen: CodegenProcess,
  flags: InitFlags,
): Promise<GraphQLSchema> {
  if (argument !== undefined) return (await loadSchema(parseSource(argument), flags)).schema;
  const schema = buildSchema(await codegen.run('printSchema'), { assumeValid: true });
  if (!schema.getDirective('client')) return schema;
  throw new Error(
    "The config's schema declares @client, so it may have local fields, which the API would refuse. " +
      "Give the API's own schema, as in `init schema.graphql --add`.",
  );
}

/** Names that differ only in case or underscores may give the same exports. */
function letters(name: string): string {
  return name.replaceAll('_', '').toLowerCase();
}

/** Whether it is this field's operation, as an earlier run would have named it. */
function isFor(tool: RootFieldTool, { name, type, rootFields }: ExistingOperation): boolean {
  const [own, other] = [letters(tool.name), letters(name)];
  if (!other.startsWith(own) || !/^\d*$/.test(other.slice(own.length))) return false;
  const { operation, selectionSet } = definitionOf(tool);
  const selects = selectionSet.selections.some((field) => 'name' in field && rootFields.includes(field.name.value));
  return type === operation && selects;
}

function definitionOf({ document }: RootFieldTool): OperationDefinitionNode {
  return parse(`${document}`).definitions[0] as OperationDefinitionNode;
}

interface Place {
  folder: string;
  extension: string;
  /** Whether the config's `documents` take a file there. */
  isRead: boolean;
  /** In lower case, since names that differ only in case are one file on macOS and Windows. */
  taken: Set<string>;
}

function placeIn({ cwd, operationPatterns }: Layout, operations: ExistingOperation[]): Place {
  const fromCwd = (path: string): string => relative(cwd, resolve(cwd, path)).replaceAll('\\', '/');
  const { roots, has } = fileSet(cwd, operationPatterns);
  const folders = [
    ...roots.filter(({ isGlob }) => isGlob).map(({ path }) => path),
    ...operations.map(({ file }) => join(file, '..')),
  ];
  const candidates = folders.flatMap((folder) =>
    ['.graphql', '.gql'].map((extension) => ({ folder: fromCwd(folder), extension })),
  );
  const found = candidates.find(({ folder, extension }) => has(resolve(cwd, folder, `Operation${extension}`)));
  const { folder, extension } = found ?? { folder: FILES.operations, extension: '.graphql' };
  const names = existsSync(resolve(cwd, folder)) ? readdirSync(resolve(cwd, folder)) : [];
  return { folder, extension, isRead: found !== undefined, taken: new Set(names.map((name) => name.toLowerCase())) };
}

function operationFiles(tools: RootFieldTool[], project: Description, place: Place): Files {
  const { operations, isMarked, dedupesSuffix } = project;
  // With `dedupeOperationSuffix`, `Like` and `LikeMutation` give the same exports.
  const keyOf = (name: string): string => letters(dedupesSuffix ? name.replace(/(query|mutation)$/i, '') : name);
  const names = new Set(operations.flatMap(({ name, toolName = name }) => [keyOf(name), keyOf(toolName)]));
  return Object.fromEntries(
    tools.map((tool) => {
      const name = claim(names, keyOf, (number) => `${tool.name}${number}`);
      const lowerCase = (file: string): string => file.toLowerCase();
      const file = claim(place.taken, lowerCase, (number) => `${name}${number && `.${number}`}${place.extension}`);
      return [join(place.folder, file), `${operationText(tool, name, isMarked)}\n`];
    }),
  );
}

/** The first that is free, without a number or with one from 2. */
function claim(taken: Set<string>, keyOf: (name: string) => string, numbered: (number: string) => string): string {
  let name = numbered('');
  for (let number = 2; taken.has(keyOf(name)); number++) name = numbered(`${number}`);
  taken.add(keyOf(name));
  return name;
}

function operationText(tool: RootFieldTool, name: string, isMarked: boolean): string {
  const text = `${tool.document}`;
  const definition = definitionOf(tool);
  const { start = 0, end = 0 } = definition.name?.loc ?? {};
  const body = definition.selectionSet.loc?.start;
  return text.slice(0, start) + name + text.slice(end, body) + (isMarked ? '@mcpTool ' : '') + text.slice(body);
}
