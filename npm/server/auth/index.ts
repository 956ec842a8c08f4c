export { createGuards, type Guard, type GuardOf } from './guard.js';
export type { ApiKeysOptions, AuthOptions, IssuersOptions, UpstreamAuthOptions, VerifyOptions } from './options.js';
export { authOptions, localCallerOptions, upstreamAuthOptions } from './options.js';
export { isMetadataRequest, publicHostnames, type RequestHead } from './resource.js';
export { needsRole } from './scopes.js';
export { createUpstream, type Upstream } from './upstream.js';
export { isLoopbackName, withoutLastSlash } from './urls.js';
