import { configDefaults, defineConfig } from 'vitest/config';
import { isReleaseTier } from './tests/support/tier.js';

// Tests spawn the codegen CLI, tsc and npm, on machines that may be busy.
const TIMEOUT_MS = 180_000;

export default defineConfig({
  // Vite would pick graphql's ES modules, and a schema of that copy is foreign to the one that Node loads.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    // The default leaves a core free, which doubles the time on a machine with two.
    maxWorkers: '100%',
    // A worker runs many files, so a test must undo what it mocks or registers globally.
    isolate: false,
    unstubEnvs: true,
    testTimeout: TIMEOUT_MS,
    hookTimeout: TIMEOUT_MS,
    // Node loads the built package untransformed, as it does for users.
    server: { deps: { external: [/\/dist\//] } },
    projects: [
      { extends: true, test: { name: 'quick', include: ['npm/**/*.test.ts'] } },
      {
        extends: true,
        test: {
          name: 'built',
          include: ['tests/**/*.test.ts'],
          exclude: [...configDefaults.exclude, ...(isReleaseTier ? [] : ['tests/vendure/**', 'tests/shipping/**'])],
          setupFiles: ['tests/support/fresh-modules.ts'],
        },
      },
    ],
  },
});
