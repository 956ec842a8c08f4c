import type { JWTPayload } from 'jose';
import { expect, test } from 'vitest';
import { allMcpTools } from '../../examples/clinic/dataspace-graphql.js';
import { newClinic } from '../runtime/clinic-data.js';
import { APPROVAL, failure, rawResult } from '../server/clients.js';
import { startBackend } from '../support/backend.js';
import { SERVER_AUDIENCE, signWithKeyOf, startProvider, startServer } from './support.js';

const vera = { sub: 'vera', client_id: 'desktop' };
const nameless = { sub: undefined, client_id: 'desktop' };

/** Asks as one caller, and gives the function that accepts as that one or, given claims, with another token. */
async function ask(claims: JWTPayload) {
  const provider = await startProvider();
  const { endpoint, requests } = await startBackend(() => ({ data: { packet: null } }));
  const auth = { issuer: provider.issuer, audience: SERVER_AUDIENCE };
  const url = await startServer({ tools: allMcpTools, endpoint, auth, mutations: 'allow', confirm: true });
  const call = (token: string, answer = {}) =>
    rawResult(
      url,
      'tools/call',
      { name: 'CreateClinic', arguments: newClinic, ...answer },
      { authorization: `Bearer ${token}` },
    );

  const own = await signWithKeyOf(provider, claims);
  const answer = { requestState: (await call(own)).requestState, inputResponses: { confirm: APPROVAL } };
  const accept = async (other?: JWTPayload) => call(other ? await signWithKeyOf(provider, other) : own, answer);
  return { accept, requests };
}

test.each([
  ['another user', vera, { ...vera, sub: 'boris' }],
  ['the same user in another client', vera, { ...vera, client_id: 'web' }],
  ['another token with no subject', { ...nameless, email: 'vera' }, { ...nameless, email: 'boris' }],
])('%s cannot answer a confirmation, or use it up', async (_, asker, other) => {
  const { accept, requests } = await ask(asker);
  expect(await accept(other)).toMatchObject(failure('not for this call'));
  expect(requests).toEqual([]);
  expect(await accept()).toMatchObject({ structuredContent: { packet: null } });
});

test('a confirmation outlasts the renewal of a token', async () => {
  const { accept } = await ask(vera);
  expect(await accept({ ...vera, jti: 'renewed' })).toMatchObject({ structuredContent: { packet: null } });
});
