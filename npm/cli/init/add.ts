// `init --add`: new operation files for a project that exists.
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, extname, relative, resolve } from 'node:path';
import {
  type DirectiveNode,
  type GraphQLSchema,
  type OperationDefinitionNode,
  parse,
  type SelectionSetNode,
} from 'graphql';
import { type RootFieldTool, toolsFromSchema } from '../../explore/index.js';
import type { McpPluginConfig } from '../../plugin/index.js';
import { isMutation, letters } from '../mutations.js';
import { type ExistingOperation, fileSet } from '../project/index.js';
import { refreshSchema } from '../saved-schema/index.js';
import { loadSchema, parseSource } from '../schema.js';
import { canAsk, chooseTools } from './choose.js';
import { type ExistingProject, readExisting } from './existing.js';
import type { InitFlags } from './index.js';
import { freeNames, NEW_PLACE, operationFiles } from './templates.js';
import { writeAll } from './write.js';

export async function runAdd(argument: string | undefined, flags: InitFlags): Promise<void> {
  const { include, exclude } = flags;
  if (!include && !canAsk()) throw new Error('Say which root fields to add, with --include PATTERN.');
  const project = await readExisting(flags);
  const { layout, operations, config } = project;
  const source = argument === undefined ? undefined : parseSource(argument);
  const schema = source === undefined ? await ownSchema(project) : (await loadSchema(source, flags)).schema;
  const hidden = Object.entries(config.scalarSchemas ?? {}).filter(([, schema]) => schema === false);
  const scalarSchemas = Object.fromEntries(hidden) as Record<string, false>;
  const offered = toolsFromSchema(schema, { include, exclude, scalarSchemas });

  const present = (tool: RootFieldTool) => operations.find((operation) => isFor(tool, operation));
  const chosen = await chooseTools(include ? offered : offered.filter((tool) => !present(tool)), flags);
  if (!chosen) return;

  const added = chosen.filter((tool) => !present(tool));
  const place = placeIn(layout, operations);
  const { folder, extension } = place ?? NEW_PLACE;
  const existing = existsSync(resolve(layout.cwd, folder)) ? readdirSync(resolve(layout.cwd, folder)) : [];
  const files = operationFiles(newOperations(added, operations, config), place, existing);
  writeAll(layout.cwd, files);
  const refresh = source instanceof URL ? await refreshSchema(layout, schema) : undefined;

  const shown = (file: string): string => relative('.', resolve(layout.cwd, file));
  const skipped = (operation: ExistingOperation): string =>
    `${shown(operation.file)} already has ${nameOf(operation)}.` +
    (isLeftOut(operation, config) ? ' Mark it with @mcpTool, or in `tools`, to make it a tool.' : '');
  const lines = [
    ...chosen.flatMap((tool) => present(tool) ?? []).map(skipped),
    ...Object.keys(files).map((file) => `Wrote ${shown(file)}`),
    ...(refresh && refresh.outcome !== 'current' ? [refresh.message] : []),
  ];
  const again = `${project.nextCommand} again`;
  if (added.length === 0)
    lines.push(refresh?.outcome === 'written' ? 'No operation was written.' : 'Nothing was written.');
  else if (place) lines.push(`Edit the operations and ${again}.`);
  else lines.push(`Add ${folder}/*${extension} to \`documents\` in ${shown(layout.configFile)}, and ${again}.`);
  if (added.some(isMutation)) lines.push("A mutation is denied until the server's `mutations` allows it.");
  process.stdout.write(`${lines.join('\n')}\n`);
}

async function ownSchema(project: ExistingProject): Promise<GraphQLSchema> {
  const schema = await project.loadSchema();
  if (!schema.getDirective('client')) return schema;
  throw new Error(
    "The config's schema declares @client, so it may have local fields, which the API would refuse. " +
      "Give the API's own schema, as in `init schema.graphql --add`.",
  );
}

/** One with no name takes its file's, as in crate/src/check/file_names.rs. */
function nameOf({ name, file }: ExistingOperation): string {
  return name?.value ?? basename(file, extname(file)).replace(/[-. ]+(.)/g, (_, first) => first.toUpperCase());
}

function markOf({ directives }: OperationDefinitionNode): DirectiveNode | undefined {
  return directives?.find(({ name }) => name.value === 'mcpTool');
}

function isLeftOut(operation: ExistingOperation, { include, tools }: McpPluginConfig): boolean {
  return include === 'marked' && !markOf(operation) && !Object.hasOwn(tools ?? {}, nameOf(operation));
}

function toolNameOf(operation: ExistingOperation, { tools }: McpPluginConfig): string {
  const marked = markOf(operation)?.arguments?.find(({ name }) => name.value === 'name')?.value;
  return tools?.[nameOf(operation)]?.name ?? (marked?.kind === 'StringValue' ? marked.value : nameOf(operation));
}

/** Whether it is this field's operation, as an earlier run would have named it. */
function isFor(tool: RootFieldTool, existing: ExistingOperation): boolean {
  if (!new RegExp(`^${letters(tool.name)}\\d*$`).test(letters(nameOf(existing)))) return false;
  const { operationType, namespaces = [], name } = tool.rootField;
  return existing.operation === operationType && selects(existing.selectionSet, [...namespaces, name]);
}

function selects(set: SelectionSetNode | undefined, [name, ...rest]: string[]): boolean {
  if (name === undefined) return true;
  return !!set?.selections.some(
    (it) => it.kind === 'Field' && it.name.value === name && selects(it.selectionSet, rest),
  );
}

/** Where the config's `documents` take a new file, if they do anywhere. */
function placeIn(
  { cwd, operationPatterns }: ExistingProject['layout'],
  operations: ExistingOperation[],
): typeof NEW_PLACE | undefined {
  const { roots, has } = fileSet(cwd, operationPatterns);
  const folders = [
    ...roots.flatMap(({ root, glob }) => (glob ? root : [])),
    ...operations.map(({ file }) => dirname(file)),
  ];
  return folders
    .flatMap((folder) => ['.graphql', '.gql'].map((extension) => ({ folder, extension })))
    .find(({ folder, extension }) => has(resolve(cwd, folder, `Operation${extension}`)));
}

/** The name and text of each. Names that differ only in case or underscores may give the same exports. */
function newOperations(
  tools: RootFieldTool[],
  operations: ExistingOperation[],
  config: McpPluginConfig,
): [string, string][] {
  // With `dedupeOperationSuffix`, so do `Like` and `LikeMutation`.
  const keyOf = (name: string): string =>
    letters(config.dedupeOperationSuffix ? name.replace(/(query|mutation)$/i, '') : name);
  const claim = freeNames([...operations.map(nameOf), ...operations.map((it) => toolNameOf(it, config))], keyOf);
  return tools.map((tool) => {
    const name = claim((number) => `${tool.name}${number}`);
    return [name, operationText(tool, name, config.include === 'marked')];
  });
}

/** The file is the user's from here on, so it is edited as any document would be. */
function operationText(tool: RootFieldTool, name: string, isMarked: boolean): string {
  const text = `${tool.document}`;
  const definition = parse(text).definitions[0] as OperationDefinitionNode;
  const { start = 0, end = 0 } = definition.name?.loc ?? {};
  const body = definition.selectionSet.loc?.start;
  return text.slice(0, start) + name + text.slice(end, body) + (isMarked ? '@mcpTool ' : '') + text.slice(body);
}
