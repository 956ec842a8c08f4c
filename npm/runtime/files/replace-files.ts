// The walk that finds the fields of a result that `@mcpFile` marks.
import { isObject } from '../../support/index.js';
import {
  commonFields,
  type Field,
  hasFiles,
  type ObjectShape,
  objectIn,
  type ResultData,
  type Shape,
  unionsOf,
} from '../shape/index.js';

/** A copy of `data` with what `replace` gives for each file's text. It leaves what is private, which is the view's. */
export function replaceFiles(
  shape: Shape,
  data: ResultData,
  replace: (text: string, mimeType: string, key: string) => string,
): ResultData {
  function visit(key: string, fields: readonly Field[], value: unknown): unknown {
    if (fields.some(({ isPrivate }) => isPrivate)) return value;
    const file = fields.find((field) => field.file)?.file;
    if (!file && !fields.some((field) => hasFiles(field.shape))) return value;
    if (Array.isArray(value)) return value.map((item) => visit(key, fields, item));
    if (typeof value === 'string') return file ? replace(value, file.mimeType, key) : value;
    if (!isObject(value)) return value;
    const objects = fields.flatMap((field) => objectIn(field.shape) ?? []).flatMap((one) => fitting(one, value));
    const fieldsAt = (name: string): Field[] => objects.flatMap((object) => commonFields(object).get(name) ?? []);
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, visit(name, fieldsAt(name), inner)]));
  }
  return visit('', [{ shape }], data) as ResultData;
}

/** The object, and those of its branches that the value's `__typename` does not rule out. */
function fitting(object: ObjectShape, value: ResultData): ObjectShape[] {
  const branches = unionsOf(object).flatMap(({ owner: { discriminator = '' }, branches }) => {
    const name = value[discriminator];
    return branches.filter((branch) => {
      const typename = commonFields(branch).get(discriminator)?.shape;
      if (typeof name !== 'string' || !typename || !('names' in typename)) return true;
      return typename.names.includes(name) === (typename.kind === 'typename');
    });
  });
  return [object, ...branches.flatMap((branch) => fitting(branch, value))];
}
