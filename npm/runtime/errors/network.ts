// Why a request got no answer.
import type { Redact } from './errors.js';

/** A `fetch`, a proxy's agent and a user's wrapper may each put the reason on the cause of their own error. */
const MAX_CAUSES = 5;

/** By the codes in Node's manual. Waiting mends none of these. */
const CERTIFICATE_FAULTS: [codes: RegExp, advice: string][] = [
  [
    /SELF_SIGNED_CERT|^UNABLE_TO_(GET_ISSUER_CERT|VERIFY_LEAF_SIGNATURE)|^CERT_(UNTRUSTED|SIGNATURE_FAILURE)$/,
    "is not trusted: set NODE_EXTRA_CA_CERTS to a file with its authority's certificate, and start Node again",
  ],
  [/^CERT_(HAS_EXPIRED|NOT_YET_VALID)$/, "has expired or is not valid yet: renew it, or correct this machine's clock"],
  [/^(ERR_TLS_CERT_ALTNAME_INVALID|HOSTNAME_MISMATCH)$/, "is for another name: check the URL's host, or replace it"],
  [
    /^(ERR_TLS_|ERROR_IN_)?CERT_|^UNABLE_TO_(GET|DECRYPT|DECODE)_|^(INVALID_(CA|PURPOSE)|PATH_LENGTH_EXCEEDED)$/,
    'is not valid: replace it',
  ],
];

/** What is wrong and what would mend it, to follow "the certificate". Nothing for an error of another kind. */
export function faultOfCertificate(error: unknown): string | undefined {
  const { code = '' } = reasonOf(error);
  return CERTIFICATE_FAULTS.find(([codes]) => codes.test(code))?.[1];
}

/** The platform's errors may quote the URL or a header. */
export function networkReason(error: unknown, redact: Redact): { code: string | undefined; cause: Error } {
  const { code, text } = reasonOf(error);
  // undici has no code of its own for a proxy that refuses to tunnel.
  const [, proxyStatus] = /Proxy response \((\d+)\)/.exec(text) ?? [];
  return { code: proxyStatus ? `ERR_PROXY_HTTP_${proxyStatus}` : redact(code), cause: new Error(redact(text)) };
}

function reasonOf(error: unknown, depth = 0): { code: string | undefined; text: string } {
  const { code, cause } = Object(error);
  const inner = cause instanceof Error && depth < MAX_CAUSES ? reasonOf(cause, depth + 1) : undefined;
  return { code: inner?.code ?? (typeof code === 'string' ? code : undefined), text: inner?.text ?? String(error) };
}
