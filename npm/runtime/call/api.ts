import type { Signal } from '../../support/index.js';
import { createDriftLog, type OnDrift } from '../answer/index.js';
import type { FileLimits } from '../files/index.js';
import { createInProcessSender } from '../in-process/index.js';
import type { Caller, CheckedCall, Upload } from '../operation/index.js';
import { createSender, type Send, type TransportSettings } from '../transport/index.js';
import type { RuntimeSettings } from './options.js';
import type { Access } from './tool.js';

/** Gives what `work` gives, unless the server stops and cannot wait for it. */
export type Stoppable = <T>(work: Promise<T>, toolName: string) => Promise<T>;

/** Gives nothing for a file that is larger than `maxBytes`. It rejects with words for the model. */
export type ReadFile = (path: string, maxBytes: number) => Promise<Omit<Upload, 'path'> | undefined>;

/** One API, and the settled rules for calling it. */
export interface Api
  extends FileLimits,
    Pick<RuntimeSettings, 'ignoreArguments' | 'partialData' | 'timeoutMs' | 'audit' | 'auditArguments'> {
  send: Send;
  /** Put before each tool's name. The rules go by the names without it. */
  prefix: string;
  allowsMutation(toolName: string): boolean;
  /** Counts a call against its caller's rate limit. It throws or rejects with the refusal. */
  admit(name: string, caller: Caller): Promise<void> | undefined;
  /** Whether `confirms` has a say on a call that does, or does not, mutate. Most calls need no more than this. */
  mayConfirm(toolName: string, access: Access, mutates: boolean): boolean;
  /** Whether it says yes to every such call, whatever the arguments. */
  alwaysConfirms?: Api['mayConfirm'];
  /** Whether the person must approve such a call. Text is a yes, in the team's words. It rejects with a refusal. */
  confirms(call: CheckedCall, access: Access, signal: Signal | undefined): Promise<boolean | string>;
  /** Infinity when there is no limit. */
  maxResultBytes: number;
  /** Only a server on stdio has it, and only with `uploadFolders`. */
  readFile?: ReadFile | undefined;
  onDrift?: OnDrift;
  stoppable?: Stoppable | undefined;
}

type ApiSettings = RuntimeSettings & Omit<TransportSettings, 'endpoint'>;

export function createApi(settings: ApiSettings): Api {
  const { mutations, ignoreArguments, partialData, timeoutMs, maxResultBytes, audit, auditArguments } = settings;
  return {
    send: senderFor(settings),
    prefix: '',
    allowsMutation: mutationRule(mutations),
    admit: () => undefined,
    mayConfirm: () => false,
    confirms: async () => false,
    ignoreArguments,
    partialData,
    timeoutMs,
    maxResultBytes: maxResultBytes || Number.POSITIVE_INFINITY,
    maxFileBytes: settings.maxFileBytes,
    attachesFiles: true,
    audit,
    auditArguments,
    onDrift: createDriftLog(),
  };
}

export function mutationRule(mutations: RuntimeSettings['mutations']): Api['allowsMutation'] {
  const allowed = new Set(typeof mutations === 'string' ? [] : mutations);
  return (toolName) => mutations === 'allow' || allowed.has(toolName);
}

function senderFor({ schema, endpoint, ...settings }: ApiSettings): Send {
  if (schema) return createInProcessSender({ ...settings, schema });
  if (endpoint) return createSender({ ...settings, endpoint });
  throw new TypeError('Give `endpoint` or `schema`.');
}
