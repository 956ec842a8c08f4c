// The thread that runs one script. The server ends it afterwards, so nothing here is freed or used again.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { QuickJSHandle } from 'quickjs-emscripten-core';
import { compareTexts } from './locale.js';
import { createMachine } from './machine.js';
import type { Call, Ending, Fault, Job, Reply } from './messages.js';
import { PRELUDE } from './prelude.js';
import { readShown } from './shown.js';
import { FILE_NAME, lineIn, toFunctionSource } from './source.js';

export type * from './messages.js';

const STALLED = { fault: { kind: 'stalled' } } as const;

const port = parentPort as MessagePort;
const { code, toolNames, limits } = workerData as Job;

/** The calls past `callsAtOnce`. Their arguments stay in the script's memory, which is bounded. */
const queue: { id: number; name: string; args: QuickJSHandle }[] = [];
const shown: Ending['shown'] = [];
let shownLength = 0;
let made = 0;
let running = 0;
let logs = '';
let computedMs = 0;
let turnStart = 0;
let hasStarted = false;
let hasEnded = false;
/** What the script returned or threw. It ends only once its callbacks have run, since they may throw too. */
let outcome: Pick<Ending, 'result' | 'fault'> | undefined;
/** What the prelude gives. */
let guest: QuickJSHandle;

// QuickJS asks this thread's `Date` for the time zone. The server's would move a record into another day or month.
Date.prototype.getTimezoneOffset = () => 0;
const vm = await createMachine(limits.memoryBytes, () => end({ fault: { kind: 'memory' } }));

vm.runtime.setInterruptHandler(() => {
  // QuickJS does not know the line at which it is interrupted.
  if (computedMs + performance.now() - turnStart > limits.computingMs) end({ fault: { kind: 'computing' } });
  return hasEnded;
});

const host: Record<string, (...args: QuickJSHandle[]) => QuickJSHandle | undefined> = {
  call(id, name, args, stack) {
    if (++made > limits.calls) return void end({ fault: { kind: 'calls', line: lineIn(vm.getString(stack)) } });
    if (vm.getNumber(vm.getProp(args, 'length')) > limits.argumentsLength) {
      return vm.newString(`A call's arguments may have ${limits.argumentsLength} characters as JSON. Split them.`);
    }
    queue.push({ id: vm.getNumber(id), name: textOf(name), args: args.dup() });
    return undefined;
  },
  compare: (a, b, settings) => vm.newNumber(compareTexts(vm.getString(a), vm.getString(b), textOf(settings))),
  log(text) {
    if (logs.length <= limits.textLength) logs += `${textOf(text)}\n`;
    return undefined;
  },
  show(kind, json) {
    const length = shownLength + vm.getNumber(vm.getProp(json, 'length'));
    if (shown.length >= limits.shown || vm.typeof(json) !== 'string' || length > limits.shownLength) {
      return vm.newString(`a script may show ${limits.shown} things, of ${limits.shownLength} characters in all`);
    }
    const read = readShown(textOf(kind), JSON.parse(vm.getString(json)), limits);
    if (typeof read === 'string') return vm.newString(read);
    shown.push(read);
    shownLength = length;
    return undefined;
  },
  succeed(result) {
    outcome = { result: vm.typeof(result) === 'string' ? vm.getString(result) : undefined };
    return undefined;
  },
  fail(message, stack) {
    outcome = { fault: thrown(message, stack) };
    return undefined;
  },
  report: (missing, message, stack) =>
    void end({
      ...(outcome ?? STALLED),
      missingKeys: textOf(missing),
      unhandled: message && thrown(message, stack),
    }),
};

function thrown(message: QuickJSHandle, stack: QuickJSHandle): Fault {
  return { kind: 'thrown', message: textOf(message), line: lineIn(vm.getString(stack)) };
}

/** One character more than the limit shows that it was cut. */
function textOf(handle: QuickJSHandle): string {
  return vm.getString(handle).slice(0, limits.textLength + 1);
}

/** The first ending stands, so a script cannot catch its way past a limit. */
function end(ending: Omit<Ending, 'logs' | 'shown' | 'unfinished'>): void {
  if (hasEnded) return;
  hasEnded = true;
  port.postMessage({ ...ending, logs, shown, unfinished: running + queue.length } satisfies Ending);
}

/** Runs the script until it ends or waits for a tool. */
function turn(step: () => void): void {
  turnStart = performance.now();
  try {
    step();
    vm.unwrapResult(vm.runtime.executePendingJobs());
    if (!outcome) sendCalls();
    if (outcome || running === 0) {
      invoke(vm.getProp(guest, 'review'));
      vm.unwrapResult(vm.runtime.executePendingJobs());
      // A script that has broken the prelude gets no review.
      end(outcome ?? STALLED);
    }
  } catch (error) {
    const { message, stack = '', loc } = error as Error & { loc?: { line: number } };
    const said = message.replace(/ \(\d+:\d+\)$/, '');
    end({ fault: { kind: hasStarted ? 'thrown' : 'syntax', message: said, line: loc?.line ?? lineIn(stack) } });
  }
  computedMs += performance.now() - turnStart;
}

function sendCalls(): void {
  if (hasEnded) return;
  for (const { id, name, args } of queue.splice(0, limits.callsAtOnce - running)) {
    running++;
    port.postMessage({ id, name, args: args.consume(vm.getString.bind(vm)) } satisfies Call);
  }
}

function invoke(target: QuickJSHandle, ...args: QuickJSHandle[]): QuickJSHandle {
  const result = vm.callFunction(target, vm.undefined, args);
  for (const handle of args) handle.dispose();
  return vm.unwrapResult(result);
}

turn(() => {
  const functions = vm.newObject();
  for (const [name, run] of Object.entries(host)) vm.setProp(functions, name, vm.newFunction(name, run));
  const prelude = vm.unwrapResult(vm.evalCode(PRELUDE, 'prelude.js', { type: 'global' }));
  guest = invoke(prelude, functions, vm.newString(JSON.stringify(toolNames)));
  const settle = vm.getProp(guest, 'settle');

  port.on('message', ({ id, isError, text }: Reply) =>
    turn(() => {
      running--;
      invoke(settle, vm.newNumber(id), vm.newNumber(Number(isError)), vm.newString(text));
    }),
  );
  const script = vm.unwrapResult(vm.evalCode(toFunctionSource(code), FILE_NAME, { type: 'global', strict: true }));
  hasStarted = true;
  invoke(vm.getProp(guest, 'start'), script);
});
