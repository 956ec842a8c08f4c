import { expect, test } from 'vitest';
import { generateErrors } from '../support/codegen.js';
import * as library from './library.js';

const schema = `${library.schema} scalar Instant extend type Query { now(after: Instant): Instant }`;
const operations = `${library.operations} query now($after: Instant) { now(after: $after) }`;

const getBook = (entry: unknown) => ({ tools: { getBook: entry } });
const instant = (mapping: unknown) => ({ scalarSchemas: { Instant: mapping } });

// [the fault, the config, the key that the error starts with, what else it must name]
test.each<[string, Record<string, unknown>, string, string[]]>([
  ['a tools key that matches nothing', { tools: { serchBooks: {} } }, 'tools.serchBooks', ['searchBooks']],
  ['a tools key that is the tool name', { tools: { GetBook: {} } }, 'tools.GetBook', ['getBook']],
  ['a tools key that objects inherit', { tools: { constructor: {} } }, 'tools.constructor', []],
  [
    'a variable that matches nothing',
    { tools: { searchBooks: { variables: { filtre: { description: 'a' } } } } },
    'tools.searchBooks.variables.filtre',
    ['filter'],
  ],
  ['a mistyped setting', getBook({ descripton: 'a' }), 'tools.getBook', ['descripton', 'description']],
  ['a mistyped hint', getBook({ annotations: { readonlyHint: true } }), 'tools.getBook.annotations', ['readOnlyHint']],
  ['a hint that is no boolean', getBook({ annotations: { readOnlyHint: 1 } }), 'tools.getBook.annotations', []],
  ['a tool name with a dot', getBook({ name: 'books.get' }), 'tools.getBook.name', ['books.get']],
  ['an empty tool name', getBook({ name: '' }), 'tools.getBook.name', []],
  ['a title that is no text', getBook({ title: 1 }), 'tools.getBook.title', []],
  ['an exclude that is no boolean', getBook({ exclude: 'yes' }), 'tools.getBook.exclude', []],
  ['meta that is no object', getBook({ meta: ['a'] }), 'tools.getBook.meta', []],
  ['an entry that is no object', getBook('Gets a book'), 'tools.getBook', []],
  ['tools as a list', { tools: ['getBook'] }, 'tools', []],
  ['an unknown include', { include: 'markd' }, 'include', ['marked']],
  ['an unknown documentMode', { documentMode: 'ast' }, 'documentMode', ['string', 'documentNode']],
  ['a futureProof that is no boolean', { futureProof: 'yes' }, 'futureProof', []],
  ['a namingConvention that is no name', { namingConvention: 7 }, 'namingConvention', []],
  ['a description of an unknown type', { descriptions: { BookFiltre: 'a' } }, 'descriptions', ['BookFilter']],
  ['a description of an unknown value', { descriptions: { 'Format.PAPR': 'a' } }, 'descriptions', ['PAPER']],
  ['a description that is no text', { descriptions: { Format: 1 } }, 'descriptions.Format', []],
  ['a scalar expression that does not parse', instant('z.string('), 'scalarSchemas.Instant', []],
  ['a scalar expression that throws', instant('z.strnig()'), 'scalarSchemas.Instant', ['strnig']],
  ['a scalar expression that is no schema', instant('42'), 'scalarSchemas.Instant', []],
  ['a scalar with no JSON form', instant('z.date()'), 'scalarSchemas.Instant', ['JSON']],
  ['a scalar that trims', instant('z.string().trim()'), 'scalarSchemas.Instant', ['transform']],
  ['a scalar that coerces', instant('z.array(z.coerce.number())'), 'scalarSchemas.Instant', ['transform']],
  ['a scalar that transforms', instant('z.string().transform(Number)'), 'scalarSchemas.Instant', ['transform']],
  ['a bad side of a scalar', instant({ input: 'z.string()', output: 'z.bigint()' }), 'scalarSchemas.Instant', []],
  ['a tuple of draft 7', instant({ type: 'array', items: [{}] }), 'scalarSchemas.Instant', ['prefixItems']],
  ['a bound in quotes', instant({ type: 'string', maxLength: '3' }), 'scalarSchemas.Instant', ['maxLength', 'number']],
  [
    'a mistyped keyword further down',
    instant({ type: 'object', properties: { enum: { anyOf: [{ type: 'object', required: true }] } } }),
    'scalarSchemas.Instant',
    ['required', 'list of keys'],
  ],
  ['a scalar mapped to a number', instant(7), 'scalarSchemas.Instant', []],
])('%s is an error at its key', async (_, config, key, names) => {
  const errors = await generateErrors({ schema, operations, config });
  expect(errors.map(({ location }) => location)).toEqual([expect.stringContaining(`config.${key}`)]);
  for (const name of [...names, 'help: ']) expect(errors[0]?.text).toContain(name);
});

test.each([
  ['$n: Int', { minimum: 0.5 }, '32-bit integers'],
  ['$n: Int', { minimum: 2, maximum: 1 }, 'above its maximum'],
  ['$n: Int = 9', { maximum: 5 }, '9, is out of these bounds'],
  ['$n: [Int] = 9', { maximum: 5 }, '9, is out of these bounds'],
  ['$n: [Float] = [1, null, 5.5]', { maximum: 5, nullable: true }, '5.5, is out of these bounds'],
  ['$n: String', { maximum: 5 }, 'not an Int, a Float or a custom scalar'],
])('bounds that do not fit `%s` are an error: %j', async (variable, n, message) => {
  const errors = await generateErrors({
    schema: `type Query { count(${variable.slice(1)}): Int }`,
    operations: `query count(${variable}) { count(n: $n) }`,
    config: { tools: { count: { variables: { n } } } },
  });
  expect(errors.map(({ text }) => text)).toEqual([expect.stringContaining(message)]);
});

test('two tools given one name are an error that shows both', async () => {
  const config = { tools: { getBook: { name: 'books' }, searchBooks: { name: 'books' } } };
  const text = (await generateErrors({ schema, operations, config })).map((error) => error.text).join('\n');
  expect(text).toContain('getBook');
  expect(text).toContain('searchBooks');
});
