import * as z from 'zod';
import type { GraphQLErrorEntry } from './errors.js';
import { graphqlFailure, httpFailure, unusableResponse } from './failures.js';
import type { HttpAnswer } from './http.js';
import type { Operation, ResultData } from './module/types.js';

/** The `data` of a GraphQL response that reports no errors. Any other answer throws. */
export function readData(operation: Operation, { status, body }: HttpAnswer): ResultData {
  const json = parseJson(body);
  const { data, errors } = isObject(json) ? json : {};

  // Many servers explain a 4xx in plain application/json, so errors are read whatever the media type.
  if (Array.isArray(errors) && errors.length > 0) throw graphqlFailure(operation, status, readErrors(errors));
  if (status < 200 || status > 299) throw httpFailure(operation, status);

  if (json === undefined) throw unusableResponse(operation, status, 'its body is not JSON');
  if (errors != null && !Array.isArray(errors)) throw unusableResponse(operation, status, 'its `errors` is not a list');
  if (!isObject(data)) throw unusableResponse(operation, status, 'its body has no data');
  return data;
}

/** Lenient, because an error that breaks the spec's format is still an error. */
function readErrors(errors: unknown[]): GraphQLErrorEntry[] {
  const entry = z.object({
    message: z.string(),
    path: z
      .array(z.union([z.string(), z.number()]))
      .optional()
      .catch(undefined),
    extensions: z.looseObject({}).optional().catch(undefined),
  });
  return errors.map(
    (error) => entry.safeParse(error).data ?? { message: typeof error === 'string' ? error : 'no message was given' },
  );
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
