import { describe, expect, test } from 'vitest';
import { affordableCorpora, corpora, generateCorpus } from '../support/corpus.js';
import { bytesOf, FAULTS_BY_PROFILE, PROFILES } from './client-rules.js';

const MAX_LIST_BYTES: Record<string, number> = { linear: 4_000_000, 'hasura-cdb': 500_000 };

describe.skipIf(corpora.length === 0).each(PROFILES)('on the corpus, the %s profile', (clientProfile) => {
  const names = clientProfile === 'default' ? corpora : affordableCorpora;
  test.each(names)('keeps %s within the budget and the rules', async (name) => {
    const { tools } = await generateCorpus(name, { clientProfile });
    expect(tools.length).toBeGreaterThan(0);
    for (const tool of tools) {
      expect(bytesOf(tool.inputJsonSchema), tool.name).toBeLessThanOrEqual(4600);
      expect(FAULTS_BY_PROFILE[clientProfile](tool), tool.name).toEqual([]);
    }
    if (clientProfile !== 'default') return;
    const list = tools.map(({ name, config, inputJsonSchema, outputJsonSchema }) => ({
      name,
      ...config,
      inputSchema: inputJsonSchema,
      outputSchema: outputJsonSchema,
    }));
    expect(bytesOf(list)).toBeLessThan(MAX_LIST_BYTES[name] ?? Infinity);
  });
});
