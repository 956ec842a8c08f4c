export { failed, fitResult } from './fit.js';
export type { PagedQuery } from './smaller-page.js';
export { withValue } from './smaller-page.js';
