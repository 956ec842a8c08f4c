// Prompts from Markdown files, in Apollo MCP Server's form: YAML front matter, then a text with `{{name}}` for arguments.
import type { GetPromptResult, StandardSchemaWithJSON } from '@modelcontextprotocol/server';
import { distance } from 'fastest-levenshtein';
import { type Document, parseDocument } from 'yaml';
import * as z from 'zod/v4';
import { messageOf } from '../../runtime/errors/index.js';
import { decodeTextFile, isObject, MAX_LISTED, nonEmptyText, parseOptions, quote } from '../../support/index.js';
import type { Registry } from '../registry/index.js';
import { type Folder, type FolderFile, lineAt } from './folder.js';

const FRONT_MATTER = /^(\s*---[\t ]*\n(?:[^\n]*\n)*?)---[\t ]*(?:\n|$)/;
const PLACEHOLDER = /(\\?)\{\{([^{}\n]*)\}\}/g;
/** Anything else between double braces is text, unless an argument has that name. */
const NAME = /^[\p{L}_][\p{L}\p{N}_-]*$/u;

/** Other keys pass, as they do in Apollo's server. A slip in one of these would silently change the prompt. */
const GUARDED_KEYS = ['arguments', 'description', 'required'];

function keys<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$loose> {
  return z.looseObject(shape).superRefine((given, context) => {
    for (const key of Object.keys(given)) {
      const meant = GUARDED_KEYS.find((known) => known in shape && known !== key && distance(known, key) <= 2);
      if (meant) context.addIssue({ code: 'custom', path: [key], message: `should be \`${meant}\`` });
    }
  });
}

const optionalText = z.string().nullish();
const argumentSchema = keys({ name: nonEmptyText(), description: optionalText, required: z.boolean().nullish() });
const frontMatterSchema = keys({
  name: nonEmptyText().nullish(),
  title: optionalText,
  description: optionalText,
  arguments: z.array(argumentSchema).nullish(),
});

type Argument = z.output<typeof argumentSchema>;
type Values = Record<string, string>;

export interface Prompts {
  register(registry: Registry): { remove(): void }[];
}

interface Prompt {
  file: string;
  name: string;
  config: { title?: string; description?: string; argsSchema: StandardSchemaWithJSON<Values> };
  get(values: Values): GetPromptResult;
}

export function readPrompts({ files }: Folder): Prompts {
  const prompts = files.map(readPrompt);
  for (const prompt of prompts) {
    const first = prompts.find(({ name }) => name === prompt.name);
    if (first !== prompt) throw new Error(`${prompt.file}: ${first?.file} also has the name ${prompt.name}.`);
  }
  return { register: (registry) => registerPrompts(registry, prompts) };
}

function registerPrompts(registry: Registry, prompts: readonly Prompt[]): { remove(): void }[] {
  return prompts.map(({ file, name, config, get }) => {
    try {
      return registry.registerPrompt(name, config, get);
    } catch (cause) {
      throw new Error(`${file}: ${messageOf(cause)}. Rename it here, or in \`register\`.`, { cause });
    }
  });
}

function readPrompt(source: FolderFile): Prompt {
  const { file, path } = source;
  const text = decodeTextFile(source.bytes);
  if (text === undefined) throw new Error(`${file} is not UTF-8. Save it as UTF-8.`);
  const refuse = (offset: number, fault: string): Error => new Error(`${file}:${lineAt(text, offset)}: ${fault}`);

  const [head, yaml] = FRONT_MATTER.exec(text) ?? [];
  if (!head || !yaml) throw refuse(0, 'a prompt must start with front matter, between two lines of `---`.');
  const document = parseDocument(yaml, { prettyErrors: false });
  const [error] = document.errors;
  if (error) throw refuse(error.pos[0], `the front matter is not valid YAML: ${error.message}`);
  const given = frontMatterOf(document, file);
  const { title, description } = given;
  const declared = new Map(given.arguments?.map((argument) => [argument.name, argument]));
  const repeated = given.arguments?.find((argument) => declared.get(argument.name) !== argument);
  if (repeated) throw new Error(`${file}: two arguments have the name ${repeated.name}.`);

  const body = text.slice(head.length);
  if (body.trim() === '') throw refuse(head.length, 'the prompt has no text after its front matter.');
  for (const { 1: backslash, 2: inside = '', index } of body.matchAll(PLACEHOLDER)) {
    const name = inside.trim();
    if (backslash || declared.has(name) || !NAME.test(name)) continue;
    const fix = `Add ${name} to \`arguments\`, or write \\{{${inside}}} to keep it as text.`;
    throw refuse(head.length + index, `{{${inside}}} names no argument. ${fix}`);
  }

  function get(values: Values): GetPromptResult {
    // In one pass and by a function, so that neither `{{name}}` nor `$&` in a value means anything.
    const filled = body.trim().replace(PLACEHOLDER, (whole: string, backslash: string, inside: string) => {
      const name = inside.trim();
      if (declared.has(name)) return backslash + (Object.hasOwn(values, name) ? values[name] : '');
      return NAME.test(name) ? `{{${inside}}}` : whole;
    });
    return {
      ...(description && { description }),
      messages: [{ role: 'user', content: { type: 'text', text: filled } }],
    };
  }

  const config = { ...(title && { title }), ...(description && { description }), argsSchema: schemaOf(declared) };
  return { file, name: given.name ?? path.slice(0, -'.md'.length), config, get };
}

function frontMatterOf(document: Document, file: string): z.output<typeof frontMatterSchema> {
  let value: unknown;
  try {
    value = document.toJS() ?? {};
  } catch (cause) {
    // `description: *Note*` is an alias to YAML, and fails only here.
    throw new Error(`${file}: the front matter is not valid YAML: ${messageOf(cause)}`, { cause });
  }
  if (!isObject(value)) throw new Error(`${file}: the front matter must have keys, such as \`description: …\`.`);
  return parseOptions(file, frontMatterSchema, value);
}

/** The SDK has checked that each value is text. */
function schemaOf(declared: ReadonlyMap<string, Argument>): StandardSchemaWithJSON<Values> {
  const all = [...declared.values()];
  const required = all.filter((argument) => argument.required).map(({ name }) => name);
  const properties = Object.fromEntries(
    all.map(({ name, description }) => [name, { type: 'string', ...(description && { description }) }]),
  );
  const jsonSchema = (): Record<string, unknown> => ({ type: 'object', properties, required });

  function validate(given: unknown): { value: Values } | { issues: { message: string }[] } {
    const names = Object.keys(given as Values);
    const faults = [
      ...required.filter((name) => !names.includes(name)).map((name) => `${name} is required`),
      ...names.filter((name) => !declared.has(name)).map((name) => `it has no argument ${quote(name)}`),
    ];
    if (faults.length === 0) return { value: given as Values };
    return { issues: faults.slice(0, MAX_LISTED).map((message) => ({ message })) };
  }

  const vendor = 'graphql-codegen-mcp';
  return { '~standard': { version: 1, vendor, validate, jsonSchema: { input: jsonSchema, output: jsonSchema } } };
}
