import { defineConfig } from 'vitest/config';

// Tests spawn the codegen CLI, tsc and npm, on machines that may be busy.
const TIMEOUT_MS = 180_000;

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts', 'npm/**/*.test.ts'],
    testTimeout: TIMEOUT_MS,
    hookTimeout: TIMEOUT_MS,
    // Node loads the built package untransformed, as it does for users.
    server: { deps: { external: [/\/dist\//] } },
  },
});
