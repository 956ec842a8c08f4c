/** Set by `npm run test:release`, under which a test that has a short and a long form takes the long one. */
export const isReleaseTier = process.env.TEST_TIER === 'release';
