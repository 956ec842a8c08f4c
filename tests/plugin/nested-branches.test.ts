import { expect, test } from 'vitest';
import { generate } from '../support/codegen.js';

const LEVELS = 40;

// Checking any object twice would take 2^40 steps.
test('branches that select different parts of one object are checked to the bottom', async () => {
  const fragment = (level: number) => `fragment Level${level} on Hit {
    ... on Issue { author { id ${level < LEVELS ? `pinned { ...Level${level + 1} }` : 'age'} } }
    ... on Pull { author { id } }
  }`;
  const { tool } = await generate({
    schema: `type User { id: ID!, age: Int, pinned: Hit } type Issue { author: User } type Pull { author: User }
      union Hit = Issue | Pull  type Query { hit: Hit }`,
    operations: `query hit { hit { ...Level1 } } ${Array.from({ length: LEVELS }, (_, it) => fragment(it + 1)).join('\n')}`,
  });
  const hit = (level: number, age: unknown): object => ({
    author: { id: 'u', ...(level < LEVELS ? { pinned: hit(level + 1, age) } : { age }) },
  });
  const accepts = (age: unknown) => tool('Hit').outputSchemaObject.safeParse({ hit: hit(1, age) }).success;
  expect(accepts(30)).toBe(true);
  expect(accepts('thirty')).toBe(false);
});
