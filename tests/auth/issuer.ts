// An issuer on loopback that signs any claims, for tokens in the shapes of hosted providers.
import { text } from 'node:stream/consumers';
import type { OAuthClientProvider } from '@modelcontextprotocol/client';
import { exportJWK, generateKeyPair, type JWTPayload, SignJWT } from 'jose';
import { listen } from '../support/listen.js';

export type TokenRequest = Record<string, string>;

export interface Issuer {
  issuer: string;
  sign(claims: JWTPayload, typ?: string): Promise<string>;
  tokenRequests: TokenRequest[];
}

/** An access token, or the body of a refusal. */
export type Granted = string | { error: string; error_description?: string; error_codes?: number[] };

/** `grant` answers each request for a token. */
export async function startIssuer(
  grant: (request: TokenRequest, count: number) => Promise<Granted> | Granted = () => 'token',
): Promise<Issuer> {
  const { publicKey, privateKey } = await generateKeyPair('ES256');
  const keys = { keys: [await exportJWK(publicKey)] };
  const tokenRequests: TokenRequest[] = [];
  const issuer: string = await listen(async (request, response) => {
    const send = (status: number, body: object) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    if (request.url === '/keys') return send(200, keys);
    if (request.url !== '/token') {
      const endpoints = { jwks_uri: `${issuer}/keys`, token_endpoint: `${issuer}/token` };
      const forClients = { authorization_endpoint: `${issuer}/authorize`, response_types_supported: ['code'] };
      return send(200, { issuer, ...endpoints, ...forClients });
    }
    const parameters = Object.fromEntries(new URLSearchParams(await text(request)));
    const basic = /^Basic (.+)/.exec(request.headers.authorization ?? '')?.[1];
    if (basic) parameters.client_id = decodeURIComponent(atob(basic).replace(/:.*/, ''));
    const granted = await grant(parameters, tokenRequests.push(parameters));
    if (typeof granted !== 'string') return send(400, granted);
    return send(200, { access_token: granted, token_type: 'Bearer', expires_in: 3600 });
  });
  const sign = (claims: JWTPayload, typ = 'JWT') => {
    const iat = Math.floor(Date.now() / 1000);
    const all = { iss: issuer, sub: 'vera', iat, exp: iat + 3600, ...claims };
    return new SignJWT(all).setProtectedHeader({ alg: 'ES256', typ }).sign(privateKey);
  };
  return { issuer, sign, tokenRequests };
}

/** A client's side of a sign-in. `code` gives the authorization code, which holds what the client asked for. */
export function oauthClient(registration: Awaited<ReturnType<OAuthClientProvider['clientInformation']>>) {
  let [code, verifier] = ['', ''];
  let tokens: Awaited<ReturnType<OAuthClientProvider['tokens']>>;
  let discovered: Parameters<NonNullable<OAuthClientProvider['saveDiscoveryState']>>[0] | undefined;
  const authProvider: OAuthClientProvider = {
    redirectUrl: 'http://127.0.0.1/callback',
    clientMetadata: { redirect_uris: ['http://127.0.0.1/callback'] },
    clientInformation: () => registration,
    saveClientInformation() {},
    tokens: () => tokens,
    saveTokens(given) {
      tokens = given;
    },
    discoveryState: () => discovered,
    saveDiscoveryState(given) {
      discovered = given;
    },
    codeVerifier: () => verifier,
    saveCodeVerifier(given) {
      verifier = given;
    },
    redirectToAuthorization({ search }) {
      code = search;
    },
  };
  return { authProvider, code: () => code };
}
