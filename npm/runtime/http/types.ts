export type Fetch = (url: string, init: RequestInit) => Response | Promise<Response>;

export interface HttpRequest {
  url: URL;
  headers: Record<string, string>;
  body: string;
  maxResponseBytes: number;
  fetch?: Fetch | undefined;
}

/** Names are in lower case. */
export interface AnswerHeaders extends Iterable<[string, string]> {
  get(name: string): string | null;
}

export interface RawAnswer {
  status: number;
  headers: AnswerHeaders;
  /** Decompressed. Absent if there are more than `maxResponseBytes`. */
  chunks: Uint8Array[] | undefined;
}

export interface HttpAnswer extends Omit<RawAnswer, 'chunks'> {
  /** Empty when it is too large, or not UTF-8. */
  body: string;
  tooLarge: boolean;
  isUtf8: boolean;
}

export interface Throttling {
  isThrottled: boolean;
  /** How long the API asks to wait, if it says. */
  waitMs: number | undefined;
}

export interface Answer extends HttpAnswer, Throttling {
  /** The body, or `undefined` if it is not JSON. */
  json: unknown;
  /** What to do, if the API refused a token that can be replaced. */
  adviceOnToken?: string | undefined;
}

/** How far a call has got, for the error of one that is cut short. */
export interface Progress {
  attempts: number;
  /** Of the last whole answer. */
  status?: number;
}
