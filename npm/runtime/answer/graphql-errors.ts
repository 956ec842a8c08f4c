import { isObject, valueAt } from '../../support/index.js';
import { explanationIn, type GraphQLErrorEntry, NO_MESSAGE, type Redact } from '../errors/index.js';
import { ownNames } from './places.js';
import { codeIn, namedReasonsIn, reasonsIn } from './reasons.js';

/** Lenient, because an error that breaks the spec's format is still an error. */
export function graphqlErrors(errors: unknown[], redact: Redact): GraphQLErrorEntry[] {
  return errors.map((error) => {
    const fields: Record<string, unknown> = isObject(error) ? error : { message: error };
    // Some APIs give the code beside the extensions.
    const { message, path, extensions, code = fields.errorCode ?? fields.type ?? fields.errorType } = fields;
    const details = { ...(code !== undefined && { code }), ...(isObject(extensions) && extensions) };
    return {
      message: redact(typeof message === 'string' ? message : reasonsIn(fields).join(': ') || NO_MESSAGE),
      ...(isPath(path) && { path: redact(ownNames(path)) }),
      ...(Object.keys(details).length > 0 && { extensions: redact(details) }),
    };
  });
}

/** What a failed answer says in place of a list of errors, as one error. */
export function errorOutsideList(json: unknown, redact: Redact): GraphQLErrorEntry[] {
  const given = reasonsIn(json);
  // Secrets go before any text is cut, since half of one would not be recognized.
  const reasons = [...given, ...namedReasonsIn(explanationIn(redact(valueAt(json, ['errors']))))];
  const code = codeIn(json);
  if (reasons.length === 0 && code === undefined) return [];
  return graphqlErrors([{ message: [...new Set(reasons)].join('; '), code }], redact);
}

function isPath(path: unknown): path is (string | number)[] {
  return Array.isArray(path) && path.every((key) => typeof key === 'string' || typeof key === 'number');
}
