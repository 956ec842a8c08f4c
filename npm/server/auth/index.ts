export { createGuard } from './guard.js';
export {
  type AuthOptions,
  type AuthSettings,
  authOptions,
  scopeList,
  type UpstreamAuthOptions,
  upstreamAuthOptions,
} from './options.js';
export { createAuthorization } from './upstream.js';
