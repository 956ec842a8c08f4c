// Runs the backend and its identity provider, where the example's servers look for them by default.
import { startIdentityProvider } from '../identity/start.js';
import { startBackend } from './start.js';

const { issuer } = await startIdentityProvider({ port: Number(process.env.ISSUER_PORT ?? 4001) });
const { url } = await startBackend({ port: Number(process.env.PORT ?? 4000), issuer });
console.log(`A stand-in for DataSpace, with sample data, is at ${url}`);
console.log(`Its identity provider, which asks for no password, is at ${issuer}`);
