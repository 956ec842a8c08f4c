// What a generated module imports if it has a pattern. It is an entry of its own, so that no other module loads RE2JS.
export { withPatterns } from './json-schema.js';
export { pattern } from './pattern.js';
