// Runs the backend and its identity provider, where the example's servers look for them by default.
import { parseArgs } from 'node:util';
import { startIdentityProvider } from '../identity/start.js';
import { startBackend } from './start.js';

const { values } = parseArgs({ options: { 'no-allow-list': { type: 'boolean' } } });
const allowList = values['no-allow-list'] ? 'off' : undefined;

const { issuer } = await startIdentityProvider({ port: Number(process.env.ISSUER_PORT ?? 4001) });
const { url } = await startBackend({ port: Number(process.env.PORT ?? 4000), issuer, allowList });
console.log(`A stand-in for DataSpace, with sample data, is at ${url}`);
console.log(`Its identity provider, which asks for no password, is at ${issuer}`);
console.log(
  allowList === 'off'
    ? 'The allow-list is off: any operation runs, under no rule'
    : 'It runs only the operations in permissions.json. --no-allow-list lets any run, introspection too',
);
