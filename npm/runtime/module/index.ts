// What generated modules call. It is public only for them: write tools by hand with plain Zod.
export { advertise } from './advertise.js';
export { checkArguments, checkResult, type Problem } from './check.js';
export { document, documentNode, fragment } from './documents.js';
export { define } from './json-schema.js';
export { lazy } from './lazy.js';
export { input, object, oneOf } from './objects.js';
export { scalar, stringExcept } from './scalars.js';
export { tool } from './tool.js';
export type * from './types.js';
export { discriminatedUnion, union } from './unions.js';
