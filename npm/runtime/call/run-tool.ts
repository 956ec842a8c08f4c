// The path of every tool call, whichever door it came through.
import { invalidArguments, OperationError, type Verdict, verdictOfError } from '../errors/index.js';
import type { Caller, CheckedCall, InnerContext } from '../operation/index.js';
import type { CallResult, Done, Failed, Question } from '../result/index.js';
import type { ReadArguments, Variables } from '../shape/index.js';
import { type AuditNotes, chosenArguments, observeCall, subjectOf } from '../telemetry/index.js';
import type { Api } from './api.js';
import { withoutKeys, withUploads } from './arguments.js';
import { failed, fitResult } from './fit/index.js';
import { authorize } from './policy.js';
import type { CallableTool, ToolCall } from './tool.js';

/** A call that needs the person's approval. */
export interface Proposal {
  name: string;
  args: Variables;
  caller: Caller;
  /** The team's own words for the question. */
  words: string | undefined;
}

/** The person behind a call, as its door can reach them. */
export interface Approver<Form> {
  /** The call repeats an earlier one, with their answer to its question. */
  hasAnswered: boolean;
  /** For the audit record. It is read once `confirm` has let the call run. */
  via?: AuditNotes['confirmedVia'];
  /** Gives nothing if they have approved, or the question to put to them first. It throws a refusal. */
  confirm(proposal: Proposal): Promise<Form | undefined>;
}

const OUT_OF_REACH: Approver<never> = {
  hasAnswered: false,
  confirm({ name }) {
    throw new OperationError('denied', `${name} needs the person's confirmation, which cannot be asked for here.`);
  },
};

/**
 * It never rejects: a failure is a result. A door whose result goes to no model passes an `api` whose
 * `maxResultBytes` is Infinity. One that cannot ask passes no `person`, and a call that needs confirmation is refused.
 */
export function runTool<Form extends object = never>(
  api: Api,
  tool: CallableTool,
  args: Variables,
  context: InnerContext,
  person: Approver<Form> = OUT_OF_REACH,
): Promise<CallResult<Form>> {
  const name = api.prefix + tool.name;
  const { caller = {}, signal, progress, hasViews } = context;
  const notes: AuditNotes = {};
  // It is true at each moment, since a stop may cut the call off.
  let verdict: Verdict | undefined = tool.access.type === 'mutation' ? 'not-run' : undefined;

  async function steps(trace: ToolCall['trace']): Promise<Done | Failed | Question<Form>> {
    authorize(api, tool.access, caller, name);

    const read = readArguments(api, tool, args, name);
    const opened = read.files && (await withUploads(api, name, read));
    const action = tool.prepare((opened ?? read).variables);
    const mutates = action.access.type === 'mutation';
    const checked: CheckedCall = { tool: tool.name, args: action.args, caller, mutates };
    if (mutates) verdict = 'not-run';
    if (api.auditArguments) notes.arguments = chosenArguments(api.auditArguments, checked);
    // Only now is it known what a free-form query does.
    if (action.access !== tool.access) authorize(api, action.access, caller, name);

    // An answer was admitted, and found to need asking, with its question. So the limit never wastes a person's yes,
    // and a rule that has since changed its mind lets neither a no nor a copy run.
    const admission = person.hasAnswered ? undefined : api.admit(name, caller);
    if (admission) await admission;

    const asks =
      person.hasAnswered ||
      (api.mayConfirm(tool.name, tool.access, mutates) && (await api.confirms(checked, tool.access, signal)));
    const isConfirmed = asks !== false;
    if (isConfirmed) {
      if (caller.isAnonymous) throw mustSignInToConfirm(name);
      const words = typeof asks === 'string' ? asks : undefined;
      const form = await person.confirm({ name, args: action.args, caller, words });
      if (form) return { kind: 'question', form };
      if (person.via) notes.confirmedVia = person.via;
      if (person.via !== 'client-prompt') notes.confirmedBy = subjectOf(caller) ?? 'anonymous';
    }

    const ownApi = tool.timeoutMs ? { ...api, timeoutMs: tool.timeoutMs } : api;
    const call: ToolCall = {
      api: ownApi,
      name,
      caller,
      signals: signal ? [signal] : [],
      trace,
      isConfirmed,
      progress,
      hasViews,
      uploads: opened?.uploads,
    };
    const startedAt = performance.now();
    if (mutates) verdict = 'unknown';
    // No variable here holds the output, which may be far larger than the result.
    const result = await action.run(call).then(
      (output): Done | Failed | Promise<Done> => {
        verdict = output.verdict;
        return output.kind === 'done' ? fitResult(output, action, call, startedAt) : output;
      },
      (error) => {
        if (mutates) verdict = verdictOfError(error);
        throw error;
      },
    );
    if (result.kind === 'done') await action.onResult?.(result);
    return result;
  }

  const { stoppable = (work) => work } = api;
  const run = (trace: ToolCall['trace']): ReturnType<typeof steps> =>
    stoppable(steps(trace), name).catch((error) => failed(error, api.maxResultBytes, verdict));
  return observeCall(name, context, api.audit, run, notes, args) as Promise<CallResult<Form>>;
}

/**
 * Whether `runTool` would ask the person, for a door that must say so before the call. It runs and records nothing. A
 * call that would be refused needs no asking: `runTool` gives it the reason.
 */
export async function wouldAsk(api: Api, tool: CallableTool, args: Variables, caller: Caller): Promise<boolean> {
  try {
    authorize(api, tool.access, caller);
    const given = readArguments(api, tool, args, tool.name);
    const { access, args: read } = tool.prepare(
      (given.files ? await withUploads(api, tool.name, given) : given).variables,
    );
    authorize(api, access, caller);
    const call: CheckedCall = { tool: tool.name, args: read, caller, mutates: access.type === 'mutation' };
    return (await api.confirms(call, tool.access, undefined)) !== false;
  } catch {
    return false;
  }
}

/** An approval is tied to its caller, and those who have not signed in cannot be told apart. */
function mustSignInToConfirm(name: string): OperationError {
  const what = `This call of ${name} needs the person's confirmation, so nothing was done.`;
  return new OperationError('denied', `${what} The user must sign in before they can be asked.`);
}

/** It comes before `confirm`, so that the person is not asked about a call that cannot run. */
function readArguments(api: Api, tool: CallableTool, args: Variables, name: string): ReadArguments {
  const read = tool.readArguments(withoutKeys(tool, args, api.ignoreArguments));
  if (read.problems.length > 0) throw invalidArguments(name, read.problems);
  return read;
}
