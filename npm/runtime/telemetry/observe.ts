import { type Context, context as contexts, INVALID_TRACEID, trace } from '@opentelemetry/api';
import type { Verdict } from '../errors/index.js';
import type { CallContext, InnerContext, Operation } from '../operation/index.js';
import type { Done, Failed, Question, ToolResult } from '../result/index.js';
import { outcomeOf, outcomeOfError, partialErrors } from '../result/index.js';
import {
  AUDITED,
  type Audit,
  type AuditNotes,
  type AuditOptions,
  failureNotes,
  subjectOf,
  writeAudit,
} from './audit.js';
import { type Ending, measureOperation, measureTool } from './telemetry.js';
import { incomingTrace, outgoingHeaders } from './trace-context.js';

/** The span of each running `observeTool`, by its call's context. OpenTelemetry tracks none unless it has a context manager. */
const toolTraces = new WeakMap<CallContext, Context>();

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
  const span = startCall(toolName, context, audit);
  toolTraces.set(context, span.context);
  return within(span, run, endingOfHandler).finally(() => toolTraces.delete(context));
}

/** Reads what a handler of the user's own gives its SDK, in MCP's words. */
function endingOfHandler(result: unknown): Ending {
  const { resultType, isError, cause, structuredContent } = Object(result);
  if (resultType === 'input_required') return resultType;
  if (isError) return outcomeOfError(cause);
  return partialErrors(Object(structuredContent)).length > 0 ? 'partial' : 'ok';
}

/** The same for a call of ours, whose `run` never rejects. `notes` are read when the call ends. */
export async function observeCall<Result extends Done | Failed | Question<unknown>>(
  toolName: string,
  context: InnerContext,
  audit: Audit | undefined,
  run: (trace: Context) => Promise<Result>,
  notes?: AuditNotes,
  args?: unknown,
): Promise<Result> {
  const span = startCall(toolName, context, audit);
  const result = await contexts.with(span.context, run, undefined, span.context);
  if (result.kind === 'question') span.end('input_required');
  else span.end(outcomeOf(result), result.kind === 'failed' && result.error, { verdict: result.verdict, notes, args });
  return result;
}

/** Gives a call that names no tool its span, its metric and its audit record. */
export function observeUnknownTool(name: string, context: InnerContext, audit: Audit | undefined): void {
  startCall(name, context, audit, false).end('unknown');
}

/** What only a call of ours knows. No record holds `args`. */
interface CallFacts {
  verdict?: Verdict | undefined;
  notes?: AuditNotes | undefined;
  args?: unknown;
}

function startCall(tool: string, context: InnerContext, audit: Audit | undefined, isKnown = true) {
  const measurement = measureTool(isKnown ? tool : undefined, context, context.trace ?? incomingTrace(context));

  function end(outcome: Ending, error?: unknown, { verdict, notes, args }: CallFacts = {}): void {
    const durationMs = measurement.end(outcome);
    // The client repeats the call with the person's answer, and that one leaves the record.
    if (!audit || outcome === 'input_required') return;
    const { caller } = context;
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
      ...failureNotes(error, args),
      ...notes,
    });
  }
  return { context: measurement.context, end };
}

/** Gives an operation its span and its metric, and `run` the headers that carry the trace to the API. */
export function observeOperation<Result extends Done>(
  operation: Operation,
  parent: Context,
  run: (traceHeaders: Record<string, string>) => Promise<Result>,
): Promise<Result> {
  const span = measureOperation(operation, parent);
  return within(span, () => run(outgoingHeaders(span.context)), outcomeOf);
}

/** Runs with the span as the active one, and ends it by what comes of that. */
async function within<Result>(
  { context, end }: { context: Context; end(outcome: Ending, error?: unknown): unknown },
  run: () => Promise<Result>,
  endingOf: (result: Result) => Ending,
): Promise<Result> {
  try {
    const result = await contexts.with(context, run);
    end(endingOf(result), Object(result).cause);
    return result;
  } catch (error) {
    end(outcomeOfError(error), error);
    throw error;
  }
}

/** The parent of an `execute`'s span, from the context that it is given and the call that it is part of. */
export function parentTrace(given: CallContext, outer: InnerContext): Context {
  const tool = toolTraces.get(given) ?? outer.trace;
  if (!tool) return incomingTrace({ meta: given.meta ?? outer.meta, caller: given.caller ?? outer.caller });
  // The tool may have started a span of its own.
  const active = contexts.active();
  return trace.getSpanContext(active)?.traceId === trace.getSpanContext(tool)?.traceId ? active : tool;
}
