import type { LoadGraphQL } from '../runtime/in-process/index.js';

/** The default of the `graphql` option, for every entry but `/runtime`, whose bundles must stay small. */
export const loadGraphQL: LoadGraphQL = () => import('./graphql-js.js');
