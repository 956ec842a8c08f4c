import { configDefaults, defineConfig } from 'vitest/config';

// Tests spawn the codegen CLI, tsc and npm, on machines that may be busy.
const TIMEOUT_MS = 180_000;

// These install a large program, so they run only under `npm run test:vendure`.
const VENDURE = 'tests/vendure/*.test.ts';

export default defineConfig(({ mode }) => ({
  // Vite would pick graphql's ES modules, and a schema of that copy is foreign to the one that Node loads.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    // The default leaves a core free, which doubles the time on a machine with two.
    maxWorkers: '100%',
    testTimeout: TIMEOUT_MS,
    hookTimeout: TIMEOUT_MS,
    // Node loads the built package untransformed, as it does for users.
    server: { deps: { external: [/\/dist\//] } },
    projects: [
      {
        extends: true,
        // Beside the source, which they import. They share their modules, so each must undo what it mocks.
        test: { name: 'quick', include: mode === 'vendure' ? [] : ['npm/**/*.test.ts'], isolate: false },
      },
      {
        extends: true,
        test: {
          name: 'built',
          include: [mode === 'vendure' ? VENDURE : 'tests/**/*.test.ts'],
          exclude: mode === 'vendure' ? [] : [...configDefaults.exclude, VENDURE],
        },
      },
    ],
  },
}));
