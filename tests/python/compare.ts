import type { ToolDefinition } from 'graphql-codegen-mcp/runtime';
import { expect } from 'vitest';
import { internalsOf } from '../support/internals.js';
import { type GeneratedPython, runPython, TRY_VALUES, type Trial } from '../support/python.js';

const REPLACEMENTS = [null, true, 1, 1.5, 2 ** 31, '1', [], {}];

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;
const snakeCase = (key: string) => key.replace(/^_+/, '').replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** The value with one change: a part replaced, or a key removed, renamed, or added under its attribute's name. */
export function neighbours(value: unknown): unknown[] {
  if (Array.isArray(value)) {
    const at = (index: number) => (inner: unknown) => value.map((item, other) => (other === index ? inner : item));
    return value.flatMap((item, index) => [...REPLACEMENTS, ...neighbours(item)].map(at(index)));
  }
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    const { [key]: _, ...rest } = value;
    const replaced = [...REPLACEMENTS, ...neighbours(inner)].map((other) => ({ ...value, [key]: other }));
    return [...replaced, rest, { ...rest, [snakeCase(key)]: inner }, { [snakeCase(key)]: 'added', ...value }];
  });
}

const LIST_TOOLS = `
listed = [
    [it.name, it.title, it.description, it.annotations, it.meta, it.input_schema, it.output_schema, it.document,
     it.operation_type, it.operation_name, it.scopes, it.bindings]
    for it in tools.all_mcp_tools
]`;

/** The tools are alike. The first one's models take the values that Zod takes, and dump them as they came. */
export function expectSameTools(python: GeneratedPython, tools: readonly ToolDefinition[], trials: Trial[] = []): void {
  const [first] = tools;
  const script = `${LIST_TOOLS}\n${TRY_VALUES}\nanswer = [listed, answer]`;
  const [listed, dumps] = runPython<[unknown, unknown[]]>(python, script, first ? trials : []);

  const wholeTools = tools.map(internalsOf);
  const expected = wholeTools.map(({ name, config, inputJsonSchema, outputJsonSchema, document: { operation } }) => [
    ...[name, config.title, config.description, config.annotations, config._meta, inputJsonSchema, outputJsonSchema],
    ...[operation.text, operation.type, operation.name],
    operation.scopes.map((choice) => (typeof choice === 'string' ? choice : choice.anyOf)),
    operation.bindings.map(({ variable, from }) => ({ variable, from })),
  ]);
  expect(listed).toEqual(JSON.parse(JSON.stringify(expected)));
  if (!first) return;

  const schemas = { variables_model: first.inputSchemaObject, result_model: first.outputSchemaObject };
  trials.forEach(([model, value], index) => {
    const verdict = schemas[model].safeParse(value).success ? value : 'refused';
    expect(dumps[index], `${model}: ${JSON.stringify(value)}`).toEqual(verdict);
  });
}
