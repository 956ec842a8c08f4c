// What the example's parts agree on. The people and the secret are made up.

/** A token is for one audience: the MCP server refuses the API's tokens, and the API refuses the server's. */
export const SERVER_AUDIENCE = 'urn:example:clinic:mcp';
export const API_AUDIENCE = 'urn:example:clinic:api';

/** The MCP server's account at the provider. */
export const SERVER_CLIENT = { clientId: 'clinic-mcp', clientSecret: 'not-a-real-secret' };
/** The account of the app that people sign in to. */
export const APP_CLIENT_ID = 'clinic-app';

/** The claims of each user's tokens, by user name. */
export type Users = Record<string, Record<string, unknown>>;

export const USERS: Users = {
  vera: { email: 'vera@example.com', realm_access: { roles: [] }, roles: [] },
  boris: { email: 'boris@example.com', realm_access: { roles: ['manager'] }, roles: [] },
  anna: { email: 'anna@example.com', realm_access: { roles: [] }, roles: ['administrator'] },
};
