// Makes the runtime's values of a manifest's data, each when it is first needed. The data is left as it is.
import type * as Patterns from '../../patterns/index.js';
import {
  createOperation,
  operationTool,
  requireFormat,
  type ToolDefinition,
  type ToolSource,
} from '../../runtime/module/index.js';
import type { Operation } from '../../runtime/operation/index.js';
import type { ScalarShape, Shape } from '../../runtime/shape/index.js';
import { once } from '../../support/index.js';
import type { Manifest, OperationData, ShapeData, ToolData } from '../types.js';

/** Runs a scalar's Zod expression. Without one, the JSON Schema that was made from it judges. */
export type Evaluate = (expression: string) => NonNullable<ScalarShape['zod']>;

/** What only some manifests need, and takes time to load. */
interface Helpers extends Partial<typeof Patterns> {
  evaluate?: Evaluate | undefined;
}

export function readTools(manifest: Manifest, helpers: Helpers): ToolDefinition[] {
  requireFormat(manifest.version, 'manifest');
  const readOperation = operationReader(manifest, helpers);
  return manifest.tools.map((data) => {
    const operation = readOperation(data.operation);
    const source = sourceOf(data);
    return operationTool({ operation, toString: () => operation.text }, () => source);
  });
}

export function sourceOf({ operation: _, shown, input, ...settings }: ToolData): ToolSource {
  return { ...settings, shown: shown && (() => shown), input: input && (() => input) };
}

export function operationReader(
  { shapes, fragments = {} }: Pick<Manifest, 'shapes'> & Partial<Manifest>,
  { pattern, withPatterns, evaluate }: Helpers,
): (data: OperationData) => Operation {
  const shared = new Map<string, Shape>();

  function read(data: ShapeData): Shape {
    const { key, name, item, inner, fields, expression } = data;
    if (key !== undefined) return reference(key, name);
    const readField = ([key, field]: [string, { shape: ShapeData }]) => [key, { ...field, shape: read(field.shape) }];
    return {
      ...data,
      ...(item && { item: read(item) }),
      ...(inner && { inner: read(inner) }),
      ...(fields && { fields: Object.fromEntries(Object.entries(fields).map(readField)) }),
      ...(data.fragments && { fragments: data.fragments.map(read) }),
      ...(data.branches && { branches: data.branches.map(read) }),
      ...(data.pattern !== undefined && { pattern: (pattern as typeof Patterns.pattern)(data.pattern) }),
      ...(data.hasPatterns && { convert: withPatterns }),
      ...(expression &&
        data.given &&
        (evaluate ? { zod: evaluate(expression) } : { given: withoutLooseFormats(data.given) })),
    } as Shape;
  }

  function reference(key: string, name: string | undefined): Shape {
    const resolve = once(() => read(shapes[key] as ShapeData));
    if (!shared.has(key)) shared.set(key, name === undefined ? resolve() : { kind: 'named', name, resolve });
    return shared.get(key) as Shape;
  }

  return (data) =>
    createOperation(data, {
      variables: { kind: 'named', name: 'variables', resolve: once(() => read(data.variables)) },
      result: { kind: 'named', name: 'result', resolve: once(() => read(data.result)) },
      pages: data.pages ?? [],
      bindings: () => data.bindings?.map((binding) => ({ ...binding, shape: read(binding.shape) })) ?? [],
      text: () => [data.text, ...(data.fragments ?? []).map((name) => fragments[name])].join('\n\n'),
    });
}

/** Zod prints these for exactly what they name. It prints another, such as `uuid`, for more, and its pattern decides. */
const EXACT_FORMATS = ['date', 'date-time', 'uri'];

function withoutLooseFormats(printed: unknown): unknown {
  return JSON.parse(JSON.stringify(printed), (_key, value) =>
    typeof value?.pattern === 'string' && !EXACT_FORMATS.includes(value.format)
      ? { ...value, format: undefined }
      : value,
  );
}
