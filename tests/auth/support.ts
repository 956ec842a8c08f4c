import type { Client } from '@modelcontextprotocol/client';
import { type HandlerOptions, serve } from 'graphql-codegen-mcp/server';
import { decodeJwt, importJWK, type JWTPayload, SignJWT } from 'jose';
import { onTestFinished, vi } from 'vitest';
import { connectWithToken } from '../../examples/clinic/connect.js';
import { SERVER_AUDIENCE } from '../../examples/clinic/identity/accounts.js';
import { type IdentityProvider, startIdentityProvider } from '../../examples/clinic/identity/start.js';
import type { GraphQLRequest } from '../support/backend.js';

export { API_AUDIENCE, SERVER_AUDIENCE, SERVER_CLIENT } from '../../examples/clinic/identity/accounts.js';
export { signIn } from '../../examples/clinic/identity/sign-in.js';

export const REVISIONS = ['2025-11-25', '2026-07-28'] as const;
export type Revision = (typeof REVISIONS)[number];

// All that these functions start is stopped after the test.

export async function startProvider(options?: Parameters<typeof startIdentityProvider>[0]): Promise<IdentityProvider> {
  const provider = await startIdentityProvider(options);
  onTestFinished(provider.close);
  return provider;
}

/** Gives the MCP endpoint. */
export async function startServer(options: HandlerOptions): Promise<string> {
  const { url, close } = await serve({ audit: () => {}, drainTimeoutMs: 0, ...options, port: 0 });
  onTestFinished(close);
  return url;
}

export async function connect(url: string, token: string, revision: Revision = '2026-07-28'): Promise<Client> {
  const options = revision === '2026-07-28' ? { versionNegotiation: { mode: 'auto' as const } } : {};
  const client = await connectWithToken(url, token, options);
  onTestFinished(() => client.close());
  return client;
}

export function post(url: string, token?: string, message: object = { method: 'tools/list' }): Promise<Response> {
  const headers = {
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
    ...(token && { authorization: `Bearer ${token}` }),
  };
  const body = Array.isArray(message) ? message : { jsonrpc: '2.0', id: 1, ...message };
  return fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });
}

/** The parameters of a response's Bearer challenge. */
export function challengeOf({ headers }: Response): Record<string, string> {
  const parameters = /^Bearer (.*)/.exec(headers.get('www-authenticate') ?? '')?.[1] ?? '';
  return Object.fromEntries(Array.from(parameters.matchAll(/(\w+)="([^"]*)"/g), ([, name, value]) => [name, value]));
}

/** A token with the provider's true signature, and claims that it would not issue. */
export async function signWithKeyOf({ issuer, signingKey }: IdentityProvider, claims: JWTPayload): Promise<string> {
  return new SignJWT({ iss: issuer, aud: SERVER_AUDIENCE, sub: 'vera', exp: Date.now() / 1000 + 600, ...claims })
    .setProtectedHeader({ alg: 'ES256', kid: signingKey.kid })
    .sign(await importJWK(signingKey));
}

export const tokenIn = ({ headers }: GraphQLRequest): string => headers.authorization?.replace('Bearer ', '') ?? '';
export const claimsIn = (request: GraphQLRequest): JWTPayload => decodeJwt(tokenIn(request));

/** Stops the date, for the provider and the server alike, and gives the function that moves it on. */
export function controlClock(): (seconds: number) => void {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  return (seconds) => vi.setSystemTime(Date.now() + seconds * 1000);
}

/** Gives the function that tells what the server has logged since. */
export function watchLog(): () => string {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  return () => logged.mock.calls.join('\n');
}
