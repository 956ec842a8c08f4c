import {
  type CallContext,
  createRuntime,
  OperationError,
  type RuntimeOptions,
  type ToolDefinition,
  type TypedDocument,
} from 'graphql-codegen-mcp/runtime';
import { type Reply, startApi } from './scripted-api.js';

/** A runtime in front of a scripted API. `run` is `execute` for a tool that was generated during the test. */
export async function setUp(reply: Reply, options: Partial<RuntimeOptions> = {}) {
  const { endpoint, requests } = await startApi(reply);
  const runtime = createRuntime({ endpoint, ...options });
  const run = ({ document }: ToolDefinition, variables: object = {}, context?: CallContext) =>
    runtime.execute(document as TypedDocument<Record<string, unknown>, object>, variables, context);
  return { endpoint, requests, runtime, run, ...runtime };
}

export async function failure(call: Promise<unknown>): Promise<OperationError> {
  const outcome = await call.catch((error: unknown) => error);
  if (outcome instanceof OperationError) return outcome;
  throw new Error('expected an OperationError', { cause: outcome });
}
