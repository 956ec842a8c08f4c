import { isObject } from '../../support/index.js';
import { type GraphQLErrorEntry, NO_MESSAGE, type Redact } from '../errors/index.js';
import { ownNames } from './places.js';

/** Lenient, because an error that breaks the spec's format is still an error. */
export function graphqlErrors(errors: unknown[], redact: Redact): GraphQLErrorEntry[] {
  return errors.map((error) => {
    const fields: Record<string, unknown> = isObject(error) ? error : { message: error };
    // Some APIs give the code beside the extensions.
    const { message, path, extensions, code = fields.type ?? fields.errorType } = fields;
    const details = { ...(code !== undefined && { code }), ...(isObject(extensions) && extensions) };
    return {
      message: typeof message === 'string' ? redact(message) : NO_MESSAGE,
      ...(isPath(path) && { path: redact(ownNames(path)) }),
      ...(Object.keys(details).length > 0 && { extensions: redact(details) }),
    };
  });
}

function isPath(path: unknown): path is (string | number)[] {
  return Array.isArray(path) && path.every((key) => typeof key === 'string' || typeof key === 'number');
}
