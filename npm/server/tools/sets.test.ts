import { expect, test } from 'vitest';
import { defineTool } from '../define-tool/index.js';
import { createHandler } from '../http/index.js';
import { serve } from '../node/index.js';

const endpoint = 'https://api.example/graphql';
const tools = ['Order', 'Refund'].map((name) => defineTool({ name, description: name, handler: () => name }));

test.each([
  [{ a: ['Order', 'Refnd'] }, '`toolSets.a` has "Refnd", which matches no tool. The nearest is Refund.'],
  [{ a: ['Or.er'] }, 'matches no tool'],
  [{ a: ['rder*'] }, 'matches no tool'],
  [{ a: ['(😀\n'] }, 'matches no tool'],
  [{ a: [] }, 'has the set "a" with no list of tools'],
  [{ a: 'Order' }, 'has the set "a" with no list of tools'],
  [{ 'a/b': ['*'] }, 'A name ends a path'],
  [{ '..': ['*'] }, 'A name ends a path'],
  [{ '': ['*'] }, 'A name ends a path'],
  [{ ready: ['*'] }, '`toolSets.ready` has the same path as `readyPath`'],
  [['Order'], "must give each set's name a list of tools"],
])('%j stops start-up', (toolSets, message) => {
  expect(() => createHandler({ tools, endpoint, path: '/', toolSets: toolSets as never })).toThrow(message);
});

test('on stdio, sets need a port', async () => {
  await expect(serve({ tools, endpoint, toolSets: { a: ['*'] } })).rejects.toThrow('`toolSets` needs `port`');
});
