// Why a schema could not be read, worded for the person who gave the URL. None quotes the URL, which may hold a key.

import {
  faultOfCertificate,
  type GraphQLErrorEntry,
  isHtml,
  listErrors,
  networkReason,
  OperationError,
  type Redact,
} from '../../runtime/errors/index.js';
import type { Answer } from '../../runtime/http/index.js';

export const USE_A_FILE =
  'Give the schema as a file instead: --schema FILE on the command line, or toolsFromSchema in code.';

/** As Apollo, Yoga, graphql-js, Hasura and others put it. */
const SAYS_OFF =
  /introspection\b[^.]*\b(disabled|not (allowed|enabled|permitted))|INTROSPECTION_(DISABLED|NOT_ALLOWED)/i;
/** Some servers hide the field instead. */
const LACKS_SCHEMA_FIELD = /field ["'`]?__schema\b/;
const CREDENTIAL_CODE = /^(unauthenticated|unauthori[sz]ed|forbidden|access.denied|invalid.jwt|authentication.error)$/i;

/** An answer with no schema in it. */
export interface Refusal {
  answer: Answer;
  errors: GraphQLErrorEntry[];
}

/** Whether the server may accept a query that asks for less. */
export function isAboutTheQuery(refusal: Refusal): boolean {
  const { status } = refusal.answer;
  return !finalReason(refusal) && (refusal.errors.length > 0 || status === 400 || status === 422);
}

export function refused(refusal: Refusal): OperationError {
  const { answer, errors } = refusal;
  const { status } = answer;
  const kind = errors.length > 0 ? 'graphql' : status < 300 ? 'response' : 'http';
  const [what, advice] = finalReason(refusal) ?? otherReason(refusal);
  const message = `${what}${errors.length > 0 ? `:${listErrors(errors)}\n` : '. '}${advice}`;
  return new OperationError(kind, message, { status, graphqlErrors: errors });
}

/** One that no other query would change. */
function finalReason({ answer, errors }: Refusal): [what: string, advice: string] | undefined {
  const { status, isThrottled, redirect } = answer;
  const saysOff = ({ message, extensions }: GraphQLErrorEntry): boolean =>
    SAYS_OFF.test(`${message.slice(0, 1000)}. ${codeOf(extensions)}`) || LACKS_SCHEMA_FIELD.test(message);
  if (errors.some(saysOff)) return [`Introspection is off on this API (HTTP ${status})`, USE_A_FILE];
  if (isThrottled) return [`The API's rate limit held introspection back (HTTP ${status})`, 'Try again later.'];
  if (status === 401 || status === 403 || errors.some(({ extensions }) => CREDENTIAL_CODE.test(codeOf(extensions)))) {
    return [`The API refused the credentials for introspection (HTTP ${status})`, 'Check the schema headers.'];
  }
  if (status < 300 || status > 399) return undefined;
  const what = `The API answered introspection with a redirect${redirect ? ` to <${redirect}>` : ''} (HTTP ${status})`;
  return [what, 'None is followed: give the final URL.'];
}

function otherReason({ answer, errors }: Refusal): [what: string, advice: string] {
  if (errors.length > 0) return [`The API refused introspection (HTTP ${answer.status})`, USE_A_FILE];
  const body = isHtml(answer) ? 'an HTML page' : answer.isUtf8 ? 'no schema' : 'a body that is not UTF-8';
  const what = `The API answered introspection with HTTP ${answer.status} and ${body}`;
  if (answer.status >= 500) return [what, 'Try again later.'];
  return [what, `Check that the URL is its GraphQL endpoint. If it is, introspection may be off. ${USE_A_FILE}`];
}

function codeOf(extensions: GraphQLErrorEntry['extensions']): string {
  return typeof extensions?.code === 'string' ? extensions.code : '';
}

export function timedOut(timeoutMs: number): OperationError {
  return new OperationError('timeout', `Introspection timed out after ${timeoutMs} ms. ${USE_A_FILE}`);
}

export function tooLarge(status: number, maxBytes: number): OperationError {
  const what = `The API's answer to introspection is over the limit of ${maxBytes} bytes.`;
  return new OperationError('size', `${what} ${USE_A_FILE}`, { status });
}

export function unreachable(error: unknown, redact: Redact): OperationError {
  const { code, cause } = networkReason(error, redact);
  const what = `Introspection got no answer from the API${code ? ` (${code})` : ''}.`;
  const fault = faultOfCertificate(error);
  const advice = fault ? `The TLS certificate ${fault}.` : 'Check the URL, and that the API is running.';
  return new OperationError('network', `${what} ${advice}`, { cause });
}

/** `reason` is already redacted. */
export function unusableSchema(reason: string): OperationError {
  const what = `The API's answer to introspection is not a whole schema:${listErrors([{ message: reason }])}`;
  return new OperationError('response', `${what}\n${USE_A_FILE}`);
}
