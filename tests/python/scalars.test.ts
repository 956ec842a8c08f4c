import { expect, test } from 'vitest';
import { generate } from '../support/codegen.js';
import { generatePython, lintPython, PYTHON_OUTPUT, runPython, type Trial, tryValues } from '../support/python.js';
import { expectSameTools } from './compare.js';

const SCHEMAS = [
  ...['iso.datetime()', 'iso.datetime({ local: true })', 'iso.date()', 'iso.time()', 'iso.duration()', 'email()'],
  ...['uuid()', 'url()', 'ipv4()', 'ipv6()', 'base64()', 'int()', 'number().multipleOf(0.1)', 'number().positive()'],
  ...[
    'string().regex(/^(?=.*b)\\w+\\b$/)',
    'string().min(2).max(3)',
    'string().startsWith("a.")',
    'literal([1, "a"])',
    'array(z.int()).max(1)',
  ],
  ...['tuple([z.int(), z.string()])', 'record(z.string(), z.int())', 'object({ a: z.int().optional() })'],
]
  .map((expression): unknown => `z.${expression}`)
  .concat(
    ['date-time', 'date', 'time', 'email', 'uuid', 'uri', 'unheard-of'].map((format) => ({ type: 'string', format })),
    [
      '^\\d+$',
      '^\\w.$',
      '^\\s$',
      '^[\\S]+$',
      '^(?<x>a)a$',
      '^[^]$',
      '^[[a&&]+$',
      '\\bb',
      '^\\p{L}+$',
      'a{x|\\@',
      '^[^\\ud800-\\udfff]$',
      '^[\\w-.]+$',
    ].map((pattern) => ({ type: 'string', pattern })),
    { type: 'object', patternProperties: { '^a': { type: 'integer' } }, additionalProperties: false },
    { type: 'object', propertyNames: { pattern: '^b' } },
    { oneOf: [{ type: 'number' }, { type: 'integer' }] },
    { anyOf: [{ type: 'string' }, { type: 'array', items: { $ref: '#' } }] },
  );

const VALUES = [
  ...[
    '2024-02-29T10:00:00Z',
    '2024-02-29T10:00:00+01:00',
    '2024-02-29T10:00:00',
    '2024-02-29',
    '2023-02-29',
    '10:00:00',
  ],
  ...['10:00:00Z', 'P1D', 'a@b.example', '123e4567-e89b-42d3-a456-426614174000', 'https://a.example/b', 'http://'],
  ...[
    'mailto:a',
    '192.0.2.1',
    '2001:db8::1',
    'YQ==',
    '12',
    '12\n',
    '\u0661\u0662',
    'a\r',
    '\u00a0',
    '\n',
    '',
    'a',
    'aa',
  ],
  ...[
    'ab',
    'b',
    'a.b',
    '[&',
    '\u00e9x',
    '\u{1f600}',
    '\u{1f600}\u{1f600}',
    0,
    1,
    0.3,
    0.35,
    -1,
    2 ** 53 - 1,
    true,
    null,
  ],
  ...[[], [1], [1, 2], [1, 'a'], [['a']], {}, { a: 1 }, { a: 'x' }, { b: 1 }],
];

test('a scalar takes what its Zod schema takes', async () => {
  const each = (write: (index: number) => string) => SCHEMAS.map((_, index) => write(index)).join(' ');
  const input = {
    schema: `${each((n) => `scalar S${n}`)} type Query { get(${each((n) => `s${n}: S${n}`)}): Int }`,
    operations: `query get(${each((n) => `$s${n}: S${n}`)}) { get(${each((n) => `s${n}: $s${n}`)}) }`,
    config: { scalarSchemas: Object.fromEntries(SCHEMAS.map((schema, index) => [`S${index}`, schema])) },
  };
  const [{ tools }, python] = [await generate(input), await generatePython(input)];
  const trials = SCHEMAS.flatMap((_, n) => VALUES.map((value): Trial => ['variables_model', { [`s${n}`]: value }]));
  expect(tools).toHaveLength(1);
  expectSameTools(python, tools, trials);
});

test('an int past 2^53 is exact in Python, and is sent with every digit', async () => {
  const python = await generatePython({
    schema: 'scalar Long scalar Any type Query { get(long: Long, any: Any): Int }',
    operations: 'query get($long: Long, $any: Any) { get(long: $long, any: $any) }',
    config: { scalarSchemas: { Long: { type: 'integer' } } },
  });
  const text = '{"long":9007199254740993,"any":{"ids":[9007199254740993]}}';
  const script = 'answer = tools.all_mcp_tools[0].variables_model.model_validate_json(given).model_dump_json()';
  expect(runPython(python, script, text)).toBe(text);
});

const stamps = {
  schema: 'scalar Stamp scalar Money type Query { get(at: Stamp, price: Money): [Stamp] }',
  operations: 'query get($at: Stamp, $price: Money) { get(at: $at, price: $price) }',
};

test('pythonScalars gives Python values, and the dump keeps their spelling', { timeout: 120_000 }, async () => {
  const python = await generatePython({
    ...stamps,
    config: {
      scalarSchemas: { Stamp: 'z.iso.datetime({ offset: true })', Money: 'z.string()' },
      pythonScalars: { Stamp: 'datetime.datetime', Money: 'decimal.Decimal' },
    },
  });
  const result = { get: ['2024-02-29T10:00:00.000+00:00', null] };
  const variables = { at: '2024-02-29T10:00:00.5Z', price: '1e2' };
  const trials: Trial[] = [
    ['result_model', result],
    ['variables_model', variables],
    ['variables_model', { at: 1 }],
    ['variables_model', { price: 'much' }],
  ];
  expect(tryValues(python, trials)).toEqual([result, variables, 'refused', 'refused']);

  const script = `
import datetime
result = tools.GetQuery.model_validate(given)
made = tools.GetQueryVariables(at=result.get[0])
result.get[0] += datetime.timedelta(days=1)
answer = [made.at.year, made.model_dump(mode="json"), result.model_dump(mode="json")]`;
  expect(runPython(python, script, result)).toEqual([
    2024,
    { at: '2024-02-29T10:00:00Z', price: null },
    { get: ['2024-03-01T10:00:00Z', null] },
  ]);
  expect(lintPython(python.project, [PYTHON_OUTPUT])).toEqual([]);
});

test.each(['os; print(1)', 'my.class.Stamp', 'datetime'])('%s is refused as a Python type', async (Stamp) => {
  await expect(generatePython({ ...stamps, config: { pythonScalars: { Stamp } } })).rejects.toThrow(
    /pythonScalars\.Stamp[\s\S]*such as `datetime\.datetime`/,
  );
});

test('an unknown scalar and a pattern that Python lacks are named in warnings', async () => {
  const config = {
    pythonScalars: { Stmp: 'datetime.date' },
    scalarSchemas: { Money: 'z.string().regex(/\\p{L}{1,255}/u)' },
  };
  const { log } = await generatePython({ ...stamps, config });
  expect(log).toContain('the schema has no custom scalar `Stmp`');
  expect(log).toContain('Python cannot express the pattern `\\p{L}{1,255}`');
});

test("a variable's pattern that Python lacks is an error", async () => {
  const operations = 'query get($a: String @mcpToolVariable(pattern: "(\\\\p{L}{20}){20}")) { get(a: $a) }';
  const generating = generatePython({ schema: 'type Query { get(a: String): Int }', operations });
  await expect(generating).rejects.toThrow('Python cannot express the pattern');
});

test('a mistake in a document gets its located error', async () => {
  const host = { config: { skipDocumentsValidation: true } };
  await expect(generatePython({ ...stamps, operations: 'query get { gte }', host })).rejects.toThrow(
    /operations\.graphql:1:13/,
  );
});
