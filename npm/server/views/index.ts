export { BUILT_IN_VIEW, hasViews, takesViews, VIEWS_SESSION_MARK, withBuiltInView } from './protocol.js';
