// What crosses between the server and a script's thread. Every value of the script's is JSON text.
import type { Shown } from '../runtime/result/index.js';

/** The thread's `workerData`. */
export interface Job {
  code: string;
  toolNames: string[];
  limits: {
    computingMs: number;
    memoryBytes: number;
    calls: number;
    callsAtOnce: number;
    /** Of one call's arguments, as JSON. */
    argumentsLength: number;
    /** Of all that is logged, and of an error's message. */
    textLength: number;
    /** How many tables, charts and files it may show, and the length of them all as JSON. */
    shown: number;
    shownLength: number;
    /** Of a table. */
    rows: number;
    columns: number;
    /** Of a chart. */
    labels: number;
    series: number;
  };
}

export interface Call {
  id: number;
  name: string;
  args: string;
}

export interface Reply {
  id: number;
  isError: boolean;
  /** The data, or the error's message. */
  text: string;
}

export interface Fault {
  /** `stalled` is a wait for a promise that nothing can settle. */
  kind: 'syntax' | 'thrown' | 'stalled' | 'computing' | 'memory' | 'calls';
  message?: string | undefined;
  /** In the script as it was given, from 1. */
  line?: number | undefined;
}

/** With neither `result` nor `fault`, the script returned nothing. */
export interface Ending {
  result?: string | undefined;
  fault?: Fault;
  /** The keys that it read and no data had, such as `items.status`, joined by commas. */
  missingKeys?: string;
  /** The first rejection that nothing handled. */
  unhandled?: Fault | undefined;
  logs: string;
  shown: Shown[];
  /** The calls that it made and did not wait for. */
  unfinished: number;
}
