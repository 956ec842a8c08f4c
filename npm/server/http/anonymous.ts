// What may be asked with no token, at a route that has a public tool. Whatever is not named here needs sign-in.
import { isObject } from '../../support/index.js';
import type { Guard } from '../auth/index.js';
import type { ResolvedPost } from './inbound.js';
import { errorResponse } from './responses.js';

const HANDSHAKES = ['initialize', 'server/discover'];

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
  if (message?.method === 'resources/read') return tools.publicViews.has(message.params?.uri);
  if (message) return OPEN_METHODS.has(message.method);
  return (
    isObject(body) && !('id' in body) && typeof body.method === 'string' && body.method.startsWith('notifications/')
  );
}

/** Whether the SDK's server for it must have none of the owner's resources, prompts and skills. */
export function getsOnlyTools({ caller, message }: ResolvedPost): boolean {
  // A client does not shake hands again when it has signed in, so it is told now of all the capabilities.
  return caller.isAnonymous === true && !HANDSHAKES.includes(message?.method ?? '');
}
