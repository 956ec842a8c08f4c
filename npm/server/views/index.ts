export { readViewFile } from './files.js';
export {
  BUILT_IN_VIEW,
  hasViews,
  takesViews,
  VIEW_BASE,
  VIEW_MIME_TYPE,
  VIEWS_SESSION_MARK,
  viewUri,
  withBuiltInView,
  withView,
} from './protocol.js';

/** Loaded by the first result that a view shows. */
export const loadViewData = () => import('./result.js');
