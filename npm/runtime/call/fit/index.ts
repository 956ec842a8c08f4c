export { failed, fitResult } from './fit.js';
export type { PagedQuery } from './smaller-page.js';
