// Prints a user's token, from the provider that backend/main.ts runs: `token.ts vera` for http-server.ts,
// or `token.ts vera api` for the API itself, which server.ts calls.
import { API_AUDIENCE, SERVER_AUDIENCE } from './identity/accounts.js';
import { signIn } from './identity/sign-in.js';

const [user = 'vera', target] = process.argv.slice(2);
const audience = target === 'api' ? API_AUDIENCE : SERVER_AUDIENCE;
console.log(await signIn(process.env.CLINIC_ISSUER ?? 'http://127.0.0.1:4001', user, { audience }));
