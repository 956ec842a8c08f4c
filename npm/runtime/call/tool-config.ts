// A tool as `registerTool` takes it.
import type * as z from 'zod/v4';
import type { ResultData, Variables } from '../shape/index.js';

export interface ToolAnnotations {
  title: string;
  readOnlyHint: boolean;
  destructiveHint: boolean;
  idempotentHint?: boolean;
  openWorldHint?: boolean;
}

/** SDK 2 asks a schema for its own JSON Schema, which Zod gives only from 4.2 on. */
export type AdvertisedSchema<T> = z.ZodType<T, T> & {
  readonly '~standard': {
    readonly jsonSchema: Record<'input' | 'output', (options: object) => Record<string, unknown>>;
  };
};

/** The second argument of `registerTool`, on MCP SDK 1 and 2. */
export interface ToolConfig<TResult = ResultData, TVariables = Variables> {
  title: string;
  description?: string;
  annotations: ToolAnnotations;
  readonly inputSchema: AdvertisedSchema<TVariables>;
  /** Absent under `outputSchema: false`. */
  readonly outputSchema?: AdvertisedSchema<TResult>;
  _meta?: Record<string, unknown>;
}
