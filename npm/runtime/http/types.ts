export type Fetch = (url: string, init: RequestInit) => Response | Promise<Response>;

/** The global `fetch`, or connections of our own, which need Node. */
export type HttpClient = 'fetch' | 'pool';

export interface HttpRequest {
  client: HttpClient | Fetch;
  url: URL;
  /** POST by default. */
  method?: string | undefined;
  headers: Record<string, string>;
  body: string | Uint8Array<ArrayBuffer> | undefined;
  maxResponseBytes: number;
  /** Whether it would do no harm to send it twice. */
  isRepeatable: boolean;
}

/** Names are in lower case. */
export type AnswerHeaders = Record<string, string | string[] | undefined>;

/** What a client gives once the headers have come. To stop reading the body closes its connection. */
export interface Incoming {
  status: number;
  headers: AnswerHeaders;
  body: AsyncIterable<Uint8Array>;
}

export interface HttpAnswer extends Omit<Incoming, 'body'> {
  /** Empty when it is too large, or not UTF-8. */
  body: string;
  /** It has more bytes than the limit, or so many values that it would take too much memory. */
  tooLarge: false | 'bytes' | 'values';
  isUtf8: boolean;
}

export interface Throttling {
  isThrottled: boolean;
  /** How long the API asks to wait, if it says. */
  waitMs: number | undefined;
  /** That wait is from `Retry-After`, and not inferred. */
  isRetryAfter: boolean;
  /** Only a field has the limit, as the path of its error shows. */
  isOfField: boolean;
}

export interface Answer extends HttpAnswer, Throttling {
  /** The body, or `undefined` if it is not JSON. */
  json: unknown;
  /** Where a redirect leads, less any secret. */
  redirect?: string | undefined;
  /** What to do, if the API refused a token that can be replaced. */
  adviceOnToken?: string | undefined;
}

/** How far a call has got, for the error of one that is cut short. */
export interface Progress {
  attempts: number;
  /** Of the last whole answer. */
  status?: number;
}
