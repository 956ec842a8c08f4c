// Builds the schema that codegen would, without the work that it does for other plugins.
import { relative } from 'node:path';
import {
  buildASTSchema,
  type DocumentNode,
  type GraphQLSchema,
  isExecutableDefinitionNode,
  isSchema,
  lexicographicSortSchema,
  parse,
  printSchema,
} from 'graphql';
import { GRAPHQL_FILE, isUrl, type Options } from '../../codegen/index.js';
import { readText } from '../files.js';
import { merge } from './merge.js';
import { parseFile } from './parse.js';
import { filesOf, IMPORT, needsHost, nothingFound } from './pointers.js';

type Part = DocumentNode | GraphQLSchema;

/** Gets the options that stand under the URL in the config. */
export type Introspect = (url: string, options: Options) => Promise<GraphQLSchema>;

/** `sort` is codegen's option, which is on by default. */
export async function loadSchema(
  pointers: Options,
  cwd: string,
  sort: boolean,
  introspect: Introspect,
): Promise<GraphQLSchema> {
  const entries = Object.entries(pointers);
  const parts: Part[] = [];
  for (const file of await filesOf(Object.fromEntries(entries.filter(([pointer]) => !isUrl(pointer))), cwd)) {
    if (file.endsWith('.json')) parts.push((await (await import('../schema.js')).loadSchema(file, {})).schema);
    else if (GRAPHQL_FILE.test(file)) parts.push(...(await readDefinitions(file)));
  }
  for (const [url, options] of entries) if (isUrl(url)) parts.push(await introspect(url, { ...(options as Options) }));
  if (parts.length === 0) throw nothingFound('schema', pointers);

  const schema = build(parts, sort);
  return sort ? lexicographicSortSchema(schema) : schema;
}

async function readDefinitions(file: string): Promise<DocumentNode[]> {
  const text = await readText(file);
  if (IMPORT.test(text)) throw needsHost(`follow the \`# import\` in ${relative('.', file)}`);
  const document = parseFile(file, text, { noLocation: true });
  const definitions = document.definitions.filter((node) => !isExecutableDefinitionNode(node));
  return definitions.length > 0 ? [{ ...document, definitions }] : [];
}

function build(parts: Part[], willSort: boolean): GraphQLSchema {
  const [first] = parts;
  if (parts.length === 1 && isSchema(first)) return first;
  const definitions = parts.flatMap((part) => (isSchema(part) ? parse(printSchema(part)) : part).definitions);
  // Real schemas break the rules in harmless ways, such as by using directives that they do not declare.
  return buildASTSchema(merge(definitions, willSort), { assumeValid: true });
}
