// What may be asked with no token, at a route that has a public tool. Whatever is not named here needs sign-in.
import { isObject } from '../../support/index.js';
import type { Guard } from '../auth/index.js';
import type { ServedTools } from '../tools/index.js';
import { BUILT_IN_VIEW, viewUri } from '../views/index.js';
import { HANDSHAKES, type ResolvedPost } from './inbound.js';
import { errorResponse } from './responses.js';

/** Clients ask for these as they connect, and would sign in at once if refused. All but the tools are left empty. */
const LISTS = ['tools/list', 'prompts/list', 'resources/list', 'resources/templates/list'];

const OPEN_METHODS = new Set([...HANDSHAKES, ...LISTS, 'ping']);

export function refuseAnonymous(guard: Guard, post: ResolvedPost): Response | undefined {
  if (isOpenToAnyone(post)) return undefined;
  // Streams are few. A challenge would make a client that listens for changes sign in as it connects.
  if (post.message?.method === 'subscriptions/listen') return errorResponse(400, 'Sign in to listen for changes.');
  return guard.signIn(post.request);
}

/** A name that is no tool's needs sign-in too, so that it cannot be told from a hidden tool's. */
function isOpenToAnyone({ tools, body, message, call }: ResolvedPost): boolean {
  if (!tools.hasPublicTool) return false;
  if (call) return 'row' in call && call.row.isPublic && !('answer' in call);
  if (message?.method === 'resources/read') return isPublicView(message.params?.uri, tools);
  if (message) return OPEN_METHODS.has(message.method);
  return (
    isObject(body) && !('id' in body) && typeof body.method === 'string' && body.method.startsWith('notifications/')
  );
}

/** A call tool is public, and has the built-in view for the sake of any tool behind it. */
function isPublicView(uri: unknown, { allowed, settings }: ServedTools): boolean {
  return allowed.some(({ name, tool, mayConfirm, isPublic }) => {
    if (!tool.view && !mayConfirm) return false;
    if (uri === BUILT_IN_VIEW && settings.discovery === 'search') return true;
    return isPublic && uri === (typeof tool.view === 'string' ? viewUri(name) : BUILT_IN_VIEW);
  });
}
