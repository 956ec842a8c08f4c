import { type Context, context as contexts, INVALID_TRACEID, trace } from '@opentelemetry/api';
import type { Verdict } from '../errors/index.js';
import type { CallContext, InnerContext, Operation } from '../operation/index.js';
import {
  type Done,
  type Failed,
  type Outcome,
  outcomeOf,
  outcomeOfError,
  partialErrors,
  type Question,
  type ToolResult,
} from '../result/index.js';
import { AUDITED, type Audit, type AuditNotes, type AuditOptions, subjectOf, writeAudit } from './audit.js';
import { type Measurement, measureOperation, measureTool, measureUnknownTool } from './telemetry.js';
import { incomingTrace, outgoingHeaders } from './trace-context.js';

/** A global, so that a tool and the operations in it may use different copies of this package. */
const TOOL_TRACES = 'graphql-codegen-mcp.toolTraces';

/** The span of each running `observeTool`, by its call's context. OpenTelemetry tracks none unless it has a context manager. */
function toolTraces(): WeakMap<CallContext, Context> {
  const globals = globalThis as Record<symbol, WeakMap<CallContext, Context> | undefined>;
  const traces = globals[Symbol.for(TOOL_TRACES)] ?? new WeakMap();
  globals[Symbol.for(TOOL_TRACES)] = traces;
  return traces;
}

/**
 * Gives a tool call its span, its metric and one audit record. What `run` returns or throws passes through. An
 * `execute` in it is a child span when it is given the same `context`.
 */
export async function observeTool<Result extends object = ToolResult>(
  toolName: string,
  context: CallContext,
  { audit }: AuditOptions,
  run: () => Promise<Result>,
): Promise<Result> {
  const measurement = measureTool(toolName, context, incomingTrace(context));
  toolTraces().set(context, measurement.context);
  try {
    const result = await contexts.with(measurement.context, run);
    const { resultType, isError, cause, structuredContent }: HandWritten = result ?? {};
    const isPartial = partialErrors(Object(structuredContent)).length > 0;
    if (resultType === 'input_required') measurement.end(resultType);
    else endCall(toolName, context, audit, measurement, isError ? outcomeOfError(cause) : isPartial ? 'partial' : 'ok');
    return result;
  } catch (error) {
    endCall(toolName, context, audit, measurement, outcomeOfError(error));
    throw error;
  } finally {
    toolTraces().delete(context);
  }
}

/** What a handler of the user's own gives its SDK, in MCP's words. */
interface HandWritten {
  resultType?: unknown;
  isError?: unknown;
  cause?: unknown;
  structuredContent?: unknown;
}

/** The same for a call of ours, whose `run` never rejects. `notes` are read when the call ends. */
export async function observeCall<Result extends Done | Failed | Question<unknown>>(
  toolName: string,
  context: InnerContext,
  audit: Audit | undefined,
  run: (trace: Context) => Promise<Result>,
  notes?: AuditNotes,
): Promise<Result> {
  const measurement = measureTool(toolName, context, context.trace ?? incomingTrace(context));
  const result = await contexts.with(measurement.context, run, undefined, measurement.context);
  // The client repeats the call with the person's answer, and that one leaves the record.
  if (result.kind === 'question') measurement.end('input_required');
  else endCall(toolName, context, audit, measurement, outcomeOf(result), result.verdict, notes);
  return result;
}

/** Gives a call that names no tool its span, its metric and its audit record. */
export function observeUnknownTool(name: string, context: InnerContext, audit: Audit | undefined): void {
  endCall(name, context, audit, measureUnknownTool(context, incomingTrace(context)), 'unknown');
}

function endCall(
  tool: string,
  { caller }: InnerContext,
  audit: Audit | undefined,
  measurement: Measurement,
  outcome: Outcome,
  verdict?: Verdict,
  notes?: AuditNotes,
): void {
  const durationMs = measurement.end(outcome);
  if (!audit) return;
  const issuer = caller?.claims?.iss;
  const traceId = trace.getSpanContext(measurement.context)?.traceId;
  void writeAudit(audit, {
    time: new Date().toISOString(),
    tool,
    outcome,
    durationMs: Math.round(durationMs * 10) / 10,
    issuer: typeof issuer === 'string' ? issuer : undefined,
    subject: subjectOf(caller),
    clientId: caller?.clientId,
    traceId: traceId === INVALID_TRACEID ? undefined : traceId,
    ...(verdict && { write: AUDITED[verdict] }),
    ...notes,
  });
}

/** Gives an operation its span and its metric, and `run` the headers that carry the trace to the API. */
export async function observeOperation<Result extends Done>(
  operation: Operation,
  parent: Context,
  run: (traceHeaders: Record<string, string>) => Promise<Result>,
): Promise<Result> {
  const { context, end } = measureOperation(operation, parent);
  try {
    const result = await contexts.with(context, run, undefined, outgoingHeaders(context));
    end(outcomeOf(result));
    return result;
  } catch (error) {
    end(outcomeOfError(error));
    throw error;
  }
}

/** The parent of an `execute`'s span, from the context that it is given and the call that it is part of. */
export function parentTrace(given: CallContext, outer: InnerContext): Context {
  const tool = toolTraces().get(given) ?? outer.trace;
  if (!tool) return incomingTrace({ meta: given.meta ?? outer.meta, caller: given.caller ?? outer.caller });
  // The tool may have started a span of its own.
  const active = contexts.active();
  return trace.getSpanContext(active)?.traceId === trace.getSpanContext(tool)?.traceId ? active : tool;
}
