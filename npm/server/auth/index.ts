export { createGuard, type Guard } from './guard.js';
export {
  type AuthOptions,
  type AuthSettings,
  authOptions,
  type IssuersOptions,
  type UpstreamAuthOptions,
  upstreamAuthOptions,
  type VerifyOptions,
} from './options.js';
export { isMetadataRequest, publicHostnames, type RequestHead } from './resource.js';
export { createUpstream, type Upstream } from './upstream.js';
export { isLoopbackName } from './urls.js';
