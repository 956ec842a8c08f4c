import { APP_CLIENT_ID, SERVER_AUDIENCE } from './accounts.js';
import { SIGN_IN } from './grants.js';

/** Gets a user's access token from the example's provider. */
export async function signIn(
  issuer: string,
  username: string,
  { audience = SERVER_AUDIENCE, scope = '' } = {},
): Promise<string> {
  const body = new URLSearchParams({ grant_type: SIGN_IN, client_id: APP_CLIENT_ID, username, audience, scope });
  const response = await fetch(`${issuer}/token`, { method: 'POST', body });
  if (!response.ok) throw new Error(`${username} could not sign in: ${await response.text()}`);
  return ((await response.json()) as { access_token: string }).access_token;
}
