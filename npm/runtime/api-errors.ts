// The errors that an API reports: GraphQL's own, and those in the lists that `errorsAt` names.
import type { GraphQLErrorEntry } from './errors.js';
import { isObject, valueAt } from './json.js';
import type { Operation, ResultData } from './module/types.js';
import type { Redact } from './redact.js';

type Path = (string | number)[];

const NO_MESSAGE = 'no message was given';

/** Lenient, because an error that breaks the spec's format is still an error. */
export function graphqlErrors(errors: unknown[], redact: Redact): GraphQLErrorEntry[] {
  return errors.map((error) => {
    const { message, path, extensions } = isObject(error) ? error : ({ message: error } as Record<string, unknown>);
    return {
      message: typeof message === 'string' ? redact(message) : NO_MESSAGE,
      ...(isPath(path) && { path: redact(path) }),
      ...(isObject(extensions) && { extensions: redact(extensions) }),
    };
  });
}

/** An entry's fields other than `message` become its `extensions`. */
export function listedErrors({ errorsAt }: Operation, data: ResultData, redact: Redact): GraphQLErrorEntry[] {
  function search(value: unknown, keys: readonly string[], path: Path): GraphQLErrorEntry[] {
    if (value === null || value === undefined) return [];
    if (Array.isArray(value)) return value.flatMap((item, index) => search(item, keys, [...path, index]));
    const [key, ...rest] = keys;
    if (key !== undefined) return search(valueAt(value, [key]), rest, [...path, key]);

    const { message, ...fields } = isObject(value) ? value : { message: String(value) };
    return [{ message: typeof message === 'string' ? redact(message) : NO_MESSAGE, path, extensions: redact(fields) }];
  }
  return errorsAt.flatMap((keys) => search(data, keys, []));
}

function isPath(path: unknown): path is Path {
  return Array.isArray(path) && path.every((key) => typeof key === 'string' || typeof key === 'number');
}
