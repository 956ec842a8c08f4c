import { describe, expect, test } from 'vitest';
import { startBackend } from '../support/backend.js';
import { generate, generateErrors, OUTPUT } from '../support/codegen.js';
import { connect, SDKS } from '../support/mcp.js';
import { typeCheck } from '../support/type-check.js';

const MAX_FIELD_DEPTH = 100;

const schema = `
  input Filter { not: Filter }
  type Query { next: Query, count(filter: Filter): Int }
`;

/** A selection whose innermost field is `depth` deep. */
const nestedFields = (depth: number) => `${'next { '.repeat(depth - 1)}count${' }'.repeat(depth - 1)}`;

function nest(key: string, depth: number, innermost: Record<string, unknown>) {
  let value = innermost;
  for (let level = 1; level < depth; level++) value = { [key]: value };
  return value;
}

describe('fields', () => {
  test('at the limit compile, and are checked to the bottom', async () => {
    const { tool, project } = await generate({ schema, operations: `query deep { ${nestedFields(MAX_FIELD_DEPTH)} }` });
    const isValid = (count: unknown) =>
      tool('Deep').outputSchemaObject.safeParse(nest('next', MAX_FIELD_DEPTH, { count })).success;
    expect([isValid(1), isValid('one')]).toEqual([true, false]);
    expect(typeCheck([project.path(OUTPUT)])).toEqual([]);
  });

  const fragmentChain = (length: number) =>
    Array.from({ length }, (_, index) => `fragment F${index} on Query { next { ...F${index + 1} } }\n`).join('');

  test.each([
    ['by one', `query deep { ${nestedFields(MAX_FIELD_DEPTH + 1)} }`],
    ['by far', `query deep { ${nestedFields(600)} }`],
    ['through fragments', `query deep { ...F0 }\n${fragmentChain(150)}fragment F150 on Query { count }`],
  ])('past the limit %s are an error that states it', async (_, operations) => {
    const [error] = await generateErrors({ schema, operations });
    expect(error?.location).toMatch(/^operations\.graphql:\d+:\d+$/);
    expect(error?.text).toMatch(new RegExp(`error: .*\\b${MAX_FIELD_DEPTH}\\b`, 's'));
  });
});

test.each(SDKS)('arguments past their limit are refused on %s before they can overflow the stack', async (sdk) => {
  const { tools } = await generate({ schema, operations: 'query count($filter: Filter) { count(filter: $filter) }' });
  const { endpoint, requests } = await startBackend(() => ({ data: { count: 1 } }));
  const { call } = await connect(sdk, tools, { endpoint });

  for (const depth of [130, 5000]) {
    const { isError, content } = await call('Count', { filter: nest('not', depth, {}) });
    expect(isError).toBe(true);
    expect(content[0]?.text).toContain('128');
  }
  expect(requests).toEqual([]);
  expect((await call('Count', { filter: nest('not', 126, {}) })).structuredContent).toEqual({ count: 1 });
});
