// Why a provider gave no token, and whether a new sign-in would cure that.
import { ProviderError } from './provider.js';

/** Such as `invalid_grant`. Any other text from the provider might echo a secret. */
const ERROR_CODE = /^[a-z]{1,20}(_[a-z]{1,20}){1,4}$/;

/** `consent_required` is not among them, since a sign-in to this server asks for no consent to the API. */
const USER_FAULT = /^(invalid_(grant|token)|(interaction|login)_required)$/;

/** Entra gives those codes for faults of the set-up too, such as 65001 for missing consent. Its numbers part them. */
const ENTRA_USER_FAULTS = [
  // The token has expired, or the session has ended.
  ...[50089, 50132, 50133, 50173, 70008, 70043, 70044, 500133, 700082],
  // The account or Conditional Access wants more of the person.
  ...[50055, 50057, 50072, 50074, 50076, 50078, 50079, 50097, 50158],
];

/** RFC 8693 gives `invalid_request` for a bad token and a bad set-up alike. Only the second is told in these words. */
const ABOUT_SET_UP = /client|scope/i;

/** A new token would have the same audience, and no more consent. */
const INCURABLE = /audience|consent/i;

/** `answer` is the body of a token endpoint's error. */
export function refusal(status: number, answer: Record<string, unknown>, secret: string): ProviderError {
  const { error, error_description: description = '', error_codes: listed } = answer;
  const code = typeof error === 'string' && ERROR_CODE.test(error) && error !== secret ? error : '';
  const quoted = Array.from(String(description).matchAll(/AADSTS(\d{4,8})\b/g), ([, digits]) => Number(digits));
  const numbers = [...new Set([listed, quoted].flat().filter(Number.isInteger) as number[])].slice(0, 5);
  const codes = [status, code, ...numbers.map((number) => `AADSTS${number}`)].filter(Boolean);
  const message = `it answered HTTP ${codes.join(' ')}`;

  const isCurable =
    numbers.length > 0
      ? numbers.some((number) => ENTRA_USER_FAULTS.includes(number))
      : !INCURABLE.test(String(description));
  if (isCurable && USER_FAULT.test(code)) return new ProviderError(message, 'user');
  const isUnclear = isCurable && code === 'invalid_request' && !ABOUT_SET_UP.test(String(description));
  return new ProviderError(message, isUnclear ? 'either' : 'owner');
}
