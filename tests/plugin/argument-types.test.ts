// Arguments are held to their types with the host's validation off.
import fc from 'fast-check';
import { buildSchema, parse, validate } from 'graphql';
import { plugin } from 'graphql-codegen-mcp';
import { expect, onTestFinished, test, vi } from 'vitest';
import { generateErrors } from '../support/codegen.js';
import { propertyRuns } from '../support/property.js';

const TYPES = `
  scalar Any
  enum Order { DATE, RANK }
  input Range { from: Int!, step: Int! = 1, tags: [ID!], inner: Range }
  input By @oneOf { id: ID, range: Range }`;

const schema = `${TYPES}
  directive @cached(ttl: Int!) on FIELD
  type Query { find(id: ID! = 1, first: Int, ratio: Float, order: Order, range: Range, by: By, ids: [ID!]): Int }`;

test.each([
  ['{ find(id: true) }', '`id` is given `true` where it takes `ID!`', 'write a string'],
  ['{ find(id: null) }', '`id` is given null where it takes `ID!`', 'not null'],
  ['{ find(first: 2147483648) }', '`first` is given `2147483648` where it takes `Int`', 'to 2147483647'],
  ['{ find(ratio: 1e999) }', '`ratio` is given `1e999`', 'finite'],
  ['{ find(order: "DATE") }', '`order` is given a string', 'write `DATE` without quotes'],
  ['{ find(order: DAET) }', '`Order` has no value `DAET`', 'did you mean `DATE`?'],
  ['{ find(range: {}) }', '`Range` needs the field `from`', 'of type `Int!`'],
  ['{ find(by: {}) }', '`By` is `@oneOf`, and is given 0 fields', 'exactly one of `id`, `range`'],
  ['{ find(first: 1, first: 2) }', '`first` is given twice', 'remove one'],
  ['{ find @cached }', '`@cached` needs the argument `ttl`', 'of type `Int!`'],
  ['{ find @skip(if: 1) }', '`if` is given `1` where it takes `Boolean!`', '`true` or `false`'],
  ['($n: Int = "1") { find(first: $n) }', '`$n` is given a string where it takes `Int`', 'whole number'],
  ['($id: ID) { find(by: { id: $id }) }', '`$id` of type `ID` where it takes `ID!`', 'declare `$id: ID!` in `q`'],
  ['($id: ID!) { ...F } fragment F on Query { find(ids: $id) }', 'where it takes `[ID!]`', 'declare `$id: [ID!]`'],
])('%s fails, and says how to mend it', async (rest, message, help) => {
  const errors = await generateErrors({ schema, operations: `query q${rest}` });
  expect(errors).toEqual([{ location: expect.stringMatching(/^operations.graphql:1:/), text: expect.any(String) }]);
  expect(errors[0]?.text).toContain(message);
  expect(errors[0]?.text).toContain(help);
});

const LEAVES = ['1', '-2147483648', '2147483648', '1.5', '"a"', '"DATE"', 'true', 'null', 'DATE', 'OTHER'];
const OBJECTS = ['{ from: 1 }', '{ id: 1 }', '{ range: { from: 1, tags: "a" } }'];

const type = fc
  .tuple(
    fc.constantFrom('Int', 'Float', 'String', 'ID', 'Boolean', 'Any', 'Order', 'Range', 'By'),
    fc.constantFrom('T', 'T', 'T!', 'T!', '[T]', '[T!]', '[T]!', '[T!]!', '[[T]]', '[[T!]!]'),
  )
  .map(([name, wrapping]) => ({ name, wrapping }));

function literal(leaves: string[]): fc.Arbitrary<string> {
  const key = fc.constantFrom('from', 'step', 'tags', 'inner', 'id', 'range');
  return fc.letrec<{ value: string }>((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      { weight: 3, arbitrary: fc.constantFrom(...leaves, ...OBJECTS) },
      fc.array(tie('value'), { maxLength: 2 }).map((items) => `[${items}]`),
      fc.array(fc.tuple(key, tie('value')), { maxLength: 2 }).map((all) => `{${all.map((it) => it.join(': '))}}`),
    ),
  })).value;
}

const USES = ['$v', '$v', '$v', '[$v]', '{ from: $v }', '{ from: 1, step: $v }', '{ from: 1, tags: [$v] }'];

const drawn = fc.record({
  argument: type,
  hasDefault: fc.boolean(),
  variable: type,
  hasSameName: fc.boolean(),
  variableDefault: fc.option(literal(LEAVES), { freq: 2 }),
  value: fc.oneof(literal(LEAVES), literal([...LEAVES, '$v']), fc.constantFrom(...USES)),
  place: fc.constantFrom('find(a: X)', '...F', 'n @on(a: X)', 'n @include(if: X)', 'find(a: X) @skip(if: true)'),
});

test('the verdict on a drawn argument is that of graphql-js', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const verdicts = { true: 0, false: 0 };
  const property = fc.property(
    drawn,
    ({ argument, hasDefault, variable, hasSameName, variableDefault, value, place }) => {
      const sample = { Boolean: 'true', String: '"a"', Order: 'DATE', Range: '{ from: 1 }', By: '{ id: 1 }' };
      const argumentDefault = hasDefault ? ` = ${sample[argument.name as keyof typeof sample] ?? 1}` : '';
      const declared = `a: ${argument.wrapping.replace('T', argument.name)}${argumentDefault}`;
      const built = buildSchema(
        `${TYPES} directive @on(${declared}) on FIELD type Query { n: Int, find(${declared}): Int }`,
      );

      // The spec lets a nullable variable with a default fill a field of a @oneOf input, and graphql-js does not.
      fc.pre(!(variableDefault && /(id|range): \$v/.test(value)));
      // The spec gives no type to what is inside a custom scalar, and graphql-js gives a list's items the scalar's.
      fc.pre(!(argument.name === 'Any' && /\[.*\$v/.test(value)));
      const variableType = variable.wrapping.replace('T', hasSameName ? argument.name : variable.name);
      const variables = value.includes('$v')
        ? `($v: ${variableType}${variableDefault ? ` = ${variableDefault}` : ''})`
        : '';
      const fragment = place === '...F' ? 'fragment F on Query { find(a: X) }' : '';
      const text = `query q${variables} { __typename ${place} } ${fragment}`.replace('X', () => value);

      const isValid = validate(built, parse(text)).length === 0;
      verdicts[`${isValid}`]++;
      const generate = () => plugin(built, [{ document: parse(text) }], {});
      if (isValid) expect(generate, `${declared}: ${text}`).not.toThrow();
      else expect(generate, `${declared}: ${text}`).toThrow(/: error: /);
    },
  );
  const runs = propertyRuns(500, 1500);
  fc.assert(property, runs);
  expect(Math.min(verdicts.true, verdicts.false)).toBeGreaterThan(runs.numRuns / 20);
});
