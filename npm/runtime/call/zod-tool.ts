// The package's own tools, whose few arguments are written in Zod: the explorer's, and those that the server adds.
import * as z from 'zod/v4';
import { once } from '../../support/index.js';
import { done } from '../result/index.js';
import type { ResultData, Variables } from '../shape/index.js';
import { isQuotedNull, readArgumentsWithZod } from '../shape/index.js';
import { type Action, type CallableTool, createTool, type ToolCall } from './tool.js';
import type { ToolAnnotations } from './tool-config.js';

export interface ZodToolSpec<Shape extends z.ZodRawShape> {
  name: string;
  title: string;
  description: string;
  annotations?: Partial<ToolAnnotations>;
  view?: true | undefined;
  meta?: Record<string, unknown>;
  input(): Shape;
}

type Arguments<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

/** A tool that answers by itself, and sends nothing. */
export function localTool<Shape extends z.ZodRawShape>(
  spec: ZodToolSpec<Shape>,
  answer: (args: Arguments<Shape>, call: ToolCall) => Promise<ResultData | string> | ResultData | string,
): CallableTool {
  const access = { type: 'query', toolName: spec.name, scopes: [] } as const;
  return zodTool(spec, access.type, (args) => ({ args, access, run: async (call) => done(await answer(args, call)) }));
}

export function zodTool<Shape extends z.ZodRawShape>(
  { name, title, description, annotations, view, meta, input }: ZodToolSpec<Shape>,
  type: 'query' | 'any',
  prepare: (args: Arguments<Shape>) => Action,
): CallableTool {
  const schema = once(() => z.strictObject(input()));
  return createTool({
    name,
    view,
    meta,
    access: { type, toolName: name, scopes: [] },
    about: () => ({
      title,
      description,
      annotations: annotations ?? (type === 'query' ? { openWorldHint: false } : {}),
    }),
    inputJsonSchema() {
      const { $schema: _, ...jsonSchema } = z.toJSONSchema(schema());
      return jsonSchema;
    },
    readArguments: (args) => readArgumentsWithZod(schema(), withoutNulls(schema(), args)),
    prepare: (variables) => prepare(variables as Arguments<Shape>),
  });
}

/** GraphQL clients send `operationName: null` and `variables: null`, and models have learnt it from them. */
function withoutNulls({ shape }: z.ZodObject, args: Variables): Variables {
  const isNull = ([key, value]: [string, unknown]): boolean =>
    value === null || (isQuotedNull(value) && Object.hasOwn(shape, key) && !z.safeParse(shape[key], value).success);
  return Object.fromEntries(Object.entries(args).filter((entry) => !isNull(entry)));
}
