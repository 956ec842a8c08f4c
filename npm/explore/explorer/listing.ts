// What the explorer's tools have in common: how they are listed, and how their arguments are checked.
import * as z from 'zod';
import type { Answering, ExplorerTool } from '../../runtime/call/index.js';
import { invalidArguments } from '../../runtime/errors/index.js';
import { advertise } from '../../runtime/module/advertise.js';
import type { ResultData, Variables } from '../../runtime/module/index.js';
import { checkArgumentsWithZod } from '../../runtime/shape/index.js';

interface ToolSpec<Shape extends z.ZodRawShape> {
  name: string;
  title: string;
  description: string;
  input: Shape;
}

type Arguments<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

const LOCAL_HINTS = { readOnlyHint: true, destructiveHint: false, openWorldHint: false };

export function localTool<Shape extends z.ZodRawShape>(
  spec: ToolSpec<Shape>,
  answer: (args: Arguments<Shape>) => ResultData | Promise<ResultData>,
): ExplorerTool & Answering {
  const { listing, read } = listTool(spec, LOCAL_HINTS);
  return { ...listing, answer: (args) => answer(read(args)) };
}

export function listTool<Shape extends z.ZodRawShape>(
  { name, title, description, input }: ToolSpec<Shape>,
  hints: { readOnlyHint: boolean; destructiveHint: boolean },
): { listing: ExplorerTool; read(args: Variables): Arguments<Shape> } {
  const schema = z.strictObject(input);
  const { $schema: _, ...inputJsonSchema } = z.toJSONSchema(schema);
  const inputSchema = advertise<Variables>(
    (args) => [args, checkArgumentsWithZod(schema, withoutNulls(args as Variables))],
    () => inputJsonSchema,
  );
  return {
    listing: {
      name,
      config: { title, description, annotations: { title, ...hints }, inputSchema },
      inputJsonSchema,
    },
    read(given) {
      const args = withoutNulls(given);
      const problems = checkArgumentsWithZod(schema, args);
      if (problems.length > 0) throw invalidArguments(name, problems);
      return args as Arguments<Shape>;
    },
  };
}

/** GraphQL clients send `operationName: null` and `variables: null`, and models have learnt it from them. */
function withoutNulls(args: Variables): Variables {
  return Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null));
}
