import { expect, test } from 'vitest';
import { mentionedIn } from './mentions.js';

test.each([
  ['categories', 'category'],
  ['assigneeId', 'assign'],
  ['parent_sku', 'sku'],
  ['skuser', undefined],
  ['createdBy', undefined],
  ['productId', undefined],
])('%s has the word %s', (name, word) => {
  expect(mentionedIn('assign products by category or SKU', 'UpdateProduct')(name)).toBe(word);
});
