// A variable's rules: advertised, enforced alike everywhere, and checked at generation.
import { describe, expect, test } from 'vitest';
import { geminiFaults, openAiStrictFaults } from '../context/client-rules.js';
import { expectSameTools } from '../python/compare.js';
import { changesBetween, contractOf, schemaIn } from '../review/contracts.js';
import { replyJson, startApi } from '../runtime/scripted-api.js';
import { connect as connectTo, MODERN } from '../server/clients.js';
import { startServer } from '../server/servers.js';
import { generate, generateErrors, OUTPUT } from '../support/codegen.js';
import { compileJsonSchema } from '../support/json-schema.js';
import { connect, SDKS } from '../support/mcp.js';
import { generatePython, lintPython, PYTHON_OUTPUT, runPython } from '../support/python.js';
import { typeCheck } from '../support/type-check.js';

const schema = `
  scalar Day
  enum State { "On its way." SENT, LOST, "Held by customs." SEIZED }
  input Filter { name: String, state: State, and: [Filter!], tags: [[String]] }
  input Options { take: Int, skip: Int = 0, filter: Filter, any: [Filter] }
  input Batch { size: Int = 100 }
  type Query {
    parcels(town: String, state: State, code: ID, ids: [ID!], n: Int, options: Options, other: Options, batch: Batch, day: Day): Int!
  }`;
const VARIABLES = {
  town: 'String',
  state: 'State',
  code: 'ID',
  ids: '[ID!]',
  n: 'Int',
  options: 'Options',
  other: 'Options',
  batch: 'Batch',
  day: 'Day',
};

function project(settings: object, config: object = {}, types: Record<string, string> = {}) {
  const declared = Object.entries({ ...VARIABLES, ...types }).map(([name, type]) => `$${name}: ${type}`);
  const passed = Object.keys(VARIABLES).map((name) => `${name}: $${name}`);
  const operations = `"Counts parcels." query parcels(${declared}) { parcels(${passed}) }`;
  return {
    schema,
    operations,
    config: { scalarSchemas: { Day: 'z.iso.date()' }, tools: { parcels: settings }, ...config },
  };
}

const variables = {
  town: { nullable: false, minLength: 2, maxLength: 3 },
  state: { enum: ['SENT', 'LOST'] },
  code: { pattern: '^[A-Z]{2}\\d+$' },
  ids: { maxItems: 2, enum: ['1', "it's"] },
  n: { enum: [10, 20] },
  'options.take': { maximum: 50, nullable: false, description: 'Parcels a page' },
  'options.filter.name': { maxLength: 1 },
  'options.filter.tags': { maxItems: 1, minLength: 1 },
  options: { fields: { any: { maxItems: 2 }, 'any.state': { enum: ['LOST'] } } },
  'batch.size': { maximum: 10 },
};
const ruled = project({ variables });
const generated = await generate(ruled);
const tool = generated.tool('Parcels');

const TAKEN = [
  {},
  { town: '😀😀😀', state: 'LOST', code: 'GB1', ids: ['1', "it's"], n: 20 },
  { code: null, options: { filter: null } },
  { options: { take: 50, filter: { name: 'a', tags: [['a', null, 'c']] }, any: [{ state: 'LOST' }] } },
  // The same types, elsewhere.
  { other: { take: null, filter: { name: 'long', state: 'SEIZED' } } },
  { options: { filter: { state: 'SEIZED', and: [{ name: 'long' }] } } },
  { batch: { size: 10 } },
];
const REFUSED: [Record<string, unknown>, string][] = [
  [{ town: null }, 'received null'],
  [{ town: '😀' }, 'at least 2 characters'],
  [{ town: 'York' }, 'at most 3 characters'],
  [{ state: 'SEIZED' }, 'one of "LOST", "SENT"'],
  [{ code: 'GB1\n' }, 'matches ^[A-Z]{2}\\d+$'],
  [{ code: 'GB١' }, 'matches'],
  [{ ids: ['1', '1', '1'] }, 'at most 2 items'],
  [{ ids: ['2'] }, 'one of "1"'],
  [{ n: 15 }, 'one of 10, 20'],
  [{ options: { take: 51 } }, 'to 50'],
  [{ options: { take: null } }, 'received null'],
  // Null would get round a bound or a list of values.
  [{ state: null }, 'one of "LOST", "SENT"'],
  [{ n: null }, 'received null'],
  [{ ids: null }, 'received null'],
  [{ batch: { size: null } }, 'received null'],
  [{ batch: null }, 'received null'],
  [{ options: { any: null } }, 'received null'],
  [{ options: { any: [null] } }, 'received null'],
  [{ options: { any: [{ state: null }] } }, 'one of "LOST"'],
  [{ options: { filter: { name: 'ab' } } }, 'at most 1'],
  [{ options: { filter: { tags: [[], []] } } }, 'at most 1 items'],
  [{ options: { filter: { tags: [['']] } } }, 'at least 1'],
  [{ options: { any: [{}, {}, {}] } }, 'at most 2 items'],
  [{ options: { any: [{}, { state: 'SENT' }] } }, 'one of "LOST"'],
  // The API's default breaks the rule.
  [{ batch: {} }, 'required'],
];
const ALL = [...TAKEN, ...REFUSED.map(([value]) => value)];

describe('rules', () => {
  test.each(SDKS)('stop a call before it is sent, under %s', async (sdk) => {
    const { endpoint, requests } = await startApi(replyJson({ data: { parcels: 1 } }));
    const { call } = await connect(sdk, generated.tools, { endpoint });
    for (const [args, text] of REFUSED) {
      expect(await call('Parcels', args)).toMatchObject({
        isError: true,
        content: [{ text: expect.stringContaining(text) }],
      });
    }
    for (const args of TAKEN) await call('Parcels', args);
    expect(requests.map(({ body }) => (body as { variables: object }).variables)).toEqual(TAKEN);
  });

  test('are the same in the JSON Schema, the contract and the exported Zod schema', () => {
    const inZod = (value: unknown) => tool.inputSchemaObject.safeParse(value).success;
    const schemas = [tool.inputJsonSchema, schemaIn(contractOf(ruled), 'Parcels', 'input')];
    for (const takes of [inZod, ...schemas.map(compileJsonSchema)])
      expect(ALL.filter((it) => takes(it))).toEqual(TAKEN);
    expect(tool.inputJsonSchema).toMatchObject({
      properties: {
        state: { enum: ['LOST', 'SENT'], description: expect.stringContaining('SENT: On its way.') },
        options: { properties: { take: { description: 'Parcels a page' } } },
      },
    });
  });

  test('narrow the exported types', () => {
    const wrong = ['town: null', "state: 'SEIZED'", 'n: 15', 'n: null', 'batch: null', 'options: { take: null }'];
    const lines = wrong.map((it) => `// @ts-expect-error\n{ ${it} },`).join('\n');
    generated.project.write({
      'use.ts': `import type { ParcelsQueryVariables as V } from './tools.js';
        export const all: V[] = [{ n: 10, ids: ["it's"], other: { take: null } },\n${lines}\n];`,
    });
    expect(typeCheck([OUTPUT, 'use.ts'].map((file) => generated.project.path(file)))).toEqual([]);
  });

  test('are the same in Python', async () => {
    const python = await generatePython(ruled);
    expectSameTools(
      python,
      generated.tools,
      [...ALL, { n: true }].map((value) => ['variables_model', value]),
    );
    expect(lintPython(python.project, [PYTHON_OUTPUT])).toEqual([]);
  });

  test('are shown in the words of each client profile', async () => {
    const shown = async (clientProfile: string) =>
      (await generate(project({ variables }, { clientProfile, inputSchemaBudget: false }))).tool('Parcels');
    const strict = await shown('openai-strict');
    expect(openAiStrictFaults(strict)).toEqual([]);
    expect(strict.inputJsonSchema.properties).toMatchObject({
      town: { description: '2 to 3 characters' },
      ids: { anyOf: [{ maxItems: 2 }, {}] },
    });
    const gemini = await shown('gemini');
    expect(geminiFaults(gemini)).toEqual([]);
    expect(gemini.inputJsonSchema.properties).toMatchObject({
      town: { maxLength: 3 },
      n: { description: 'One of [10,20]' },
    });
  });

  test('hold where a budget hides them', async () => {
    const cut = (await generate(project({ variables }, { inputSchemaBudget: 512 }))).tool('Parcels');
    expect(JSON.stringify(cut.inputJsonSchema)).not.toContain('Parcels a page');
    expect(cut.wholeInputJsonSchema).toEqual(tool.inputJsonSchema);
    expect(ALL.filter((it) => cut.inputSchemaObject.safeParse(it).success)).toEqual(TAKEN);
  });

  test('come from a directive too, and the config wins', async () => {
    const options = 'Options @mcpToolVariable(fields: { take: { minimum: 1, maximum: 5 } })';
    const state = 'State @mcpToolVariable(enum: [SENT], nullable: false)';
    const both = await generate(project({ variables: { 'options.take': { maximum: 9 } } }, {}, { options, state }));
    const values = [
      { options: { take: 9 }, state: 'SENT' },
      { options: { take: 0 } },
      { state: 'LOST' },
      { state: null },
    ];
    expect(values.map((it) => both.tool('Parcels').inputSchemaObject.safeParse(it).success)).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });

  test.each<[object, string, Record<string, string>?]>([
    [{ n: { maxLength: 1 } }, '`$n` is not a String or an ID'],
    [{ town: { maxItems: 1 } }, '`$town` is not a list'],
    [{ town: { minLength: 2, maxLength: 1 } }, 'above its `maxLength`'],
    [{ town: { maxLength: -1 } }, 'a whole number'],
    [{ town: { enum: [] } }, 'one value or more'],
    [{ town: { enum: [1] } }, 'it takes a string'],
    [{ town: { enum: ['ab'], maxLength: 1 } }, 'at most 1'],
    [{ state: { enum: ['GONE'] } }, 'lists "GONE"'],
    [{ options: { enum: ['a'] } }, 'remove its `enum`'],
    [{ day: { pattern: 'a' } }, 'scalarSchemas'],
    [{ town: { nullable: true } }, 'is Non-Null', { town: 'String!' }],
    [{ 'options.tak': { maximum: 1 } }, 'did you mean `take`'],
    [{ 'option.take': { maximum: 1 } }, 'has no variable `option`'],
    [{ 'options.take.a': { maximum: 1 } }, '`$options.take` is not an input object'],
    [{ 'options.take': { value: 1 } }, 'a whole variable'],
    [{ [`options.filter${'.and'.repeat(40)}`]: {} }, 'at most 32 keys'],
    [{ 'options.take': { maximum: 5 } }, 'the default of `$options`, 9', { options: 'Options = { take: 9 }' }],
    [{ state: { enum: ['SENT'] } }, 'the default of `$state`, "LOST"', { state: 'State = LOST' }],
    [{ town: { nullable: false } }, 'takes no null', { town: 'String = null' }],
    [{ 'options.take': { maximum: 5 } }, '`nullable: true`', { options: 'Options = { take: null }' }],
    [{ code: { pattern: '^a', value: 'b' } }, 'matches `^a`'],
    [{ options: { value: { take: 9 } }, 'options.take': { maximum: 5 } }, '`take` takes'],
  ])('fail generation for %j', async (variables, message, types) => {
    const errors = await generateErrors(project({ variables }, {}, types));
    expect(errors.map(({ text }) => text)).toEqual([expect.stringContaining(message)]);
  });

  test.each<[string, object, object]>([
    ['town', {}, { nullable: false }],
    ['town', {}, { pattern: '^a' }],
    ['town', { maxLength: 5 }, { maxLength: 4 }],
    ['town', { minLength: 1 }, { minLength: 2 }],
    ['town', { enum: ['a', 'b'] }, { enum: ['a'] }],
    ['state', {}, { enum: ['SENT', 'SEIZED'], nullable: true }],
    ['ids', { maxItems: 3 }, { maxItems: 2 }],
    ['options.take', {}, { maximum: 50, nullable: true }],
    ['n', { maximum: 50, nullable: true }, { maximum: 50 }],
    ['options.any.name', {}, { maxLength: 9 }],
  ])('break in a diff only when %s tightens from %j to %j', (path, ...rules) => {
    const [loose, tight] = rules.map((it) => contractOf(project({ variables: { [path]: it } }))) as [string, string];
    expect(changesBetween(loose, tight)).toMatchObject([{ level: 'breaking', kind: 'input-narrowed' }]);
    expect(changesBetween(tight, loose)).toMatchObject([{ level: expect.stringMatching(/safe|review/) }]);
  });
});

describe('null under a bound', () => {
  const purging = (variables: object, config: object = {}) =>
    generate({
      schema: `input Window { take: Int = null } input Scope { window: Window }
        type Query { purge(limit: Int, sizes: [[Int]]!, scope: Scope): Int }`,
      operations: `"Purges." query purge($limit: Int = null, $sizes: [[Int]]! = [], $scope: Scope) {
        purge(limit: $limit, sizes: $sizes, scope: $scope) }`,
      config: { tools: { purge: { variables } }, ...config },
    });
  const NULLS = {
    limit: { limit: null },
    list: { sizes: [null] },
    item: { sizes: [[null]] },
    scope: { scope: null },
    window: { scope: { window: null } },
    take: { scope: { window: { take: null } } },
  };
  const bounded = (rule: object) => ({ limit: rule, sizes: rule, 'scope.window.take': rule });

  test.each<[object, string[]]>([
    [bounded({ minimum: 1 }), []],
    [bounded({ enum: [1] }), []],
    [bounded({ maximum: 1, nullable: true }), Object.keys(NULLS)],
    [{ ...bounded({ maximum: 1 }), 'scope.window': { nullable: true } }, ['scope', 'window']],
  ])('under %j is taken as %j', async (variables, taken) => {
    const { inputSchemaObject } = (await purging(variables)).tool('Purge');
    const passing = Object.entries(NULLS).filter(([, args]) => inputSchemaObject.safeParse(args).success);
    expect(passing.map(([name]) => name)).toEqual(taken);
  });

  test('is not shown as a default, and such a default makes no key required', async () => {
    const { inputSchemaObject, inputJsonSchema } = (await purging(bounded({ maximum: 1 }))).tool('Purge');
    expect(JSON.stringify(inputJsonSchema)).not.toContain('null');
    expect(inputSchemaObject.safeParse({ scope: { window: {} } }).success).toBe(true);
  });

  test('is an omitted key under openai-strict, and is refused as JSON text', async () => {
    const { tools } = await purging(bounded({ maximum: 1 }), { clientProfile: 'openai-strict' });
    const { endpoint, requests } = await startApi(replyJson({ data: { purge: 1 } }));
    const { call } = await connect(SDKS[0], tools, { endpoint });
    const omitted = { limit: null, sizes: null, scope: null };
    for (const key of ['limit', 'scope'])
      expect(await call('Purge', { ...omitted, [key]: { __json: 'null' } })).toMatchObject({ isError: true });
    await call('Purge', omitted);
    expect(requests.map(({ body }) => (body as { variables: object }).variables)).toEqual([{}]);
  });
});

describe('a pattern', () => {
  const PATTERNS = [
    ...[
      '',
      '^$',
      'b',
      '^a|b$',
      '^.$',
      '^\\s\\S$',
      '^\\w\\W?$',
      '^[^\\d\\-]+$',
      '^[a-c-e]{2,}$',
      '^(?:a|ab){1,2}?$',
      '^(a*)*$',
    ],
    ...[
      '^\\u{1F600}\\u0061?\\x62?$',
      '[😀-😎]',
      '^[^]$',
      '^\\p{L}\\P{Ll}$',
      'a\\b',
      '^(?<first>a)\\B',
      '^[\\D\\s]\\uD83D\\uDE00$',
      '^[&&~~[]|^[+--]',
      '[]',
      '(^a|b)+$',
      '^a{0}b{2}$',
      '\'"`\\$\\{x\\}\\*\\/\n',
      '^(a+)+$',
      'a{1,200}c',
    ],
  ];
  const LETTERS = ['', 'a', 'b', '-', '1', '\n', '\u00a0', '\u0085', '😀', 'é'];
  const TEXTS = [...LETTERS.flatMap((a) => LETTERS.flatMap((b) => [a + b, `${a}a${b}`])), `'"\`\${x}*/\n`];
  const input = {
    schema: 'type Query { f(a: String): Int }',
    operations: `"F" query f(${PATTERNS.map((_, n) => `$p${n}: String`)}) { ${PATTERNS.map((_, n) => `f${n}: f(a: $p${n})`)} }`,
    config: { tools: { f: { variables: Object.fromEntries(PATTERNS.map((pattern, n) => [`p${n}`, { pattern }])) } } },
  };

  test('gives the verdicts of a RegExp in both languages, and ends where one would not', async () => {
    const trials = PATTERNS.flatMap((pattern, n) =>
      TEXTS.map((text) => ({ args: { [`p${n}`]: text }, isTaken: new RegExp(pattern, 'u').test(text) })),
    );
    const long = `${'a'.repeat(200_000)}!`;
    for (const back of [1, 2]) trials.push({ args: { [`p${PATTERNS.length - back}`]: long }, isTaken: false });

    const { inputSchemaObject } = (await generate(input)).tool('F');
    expect(trials.filter(({ args, isTaken }) => inputSchemaObject.safeParse(args).success !== isTaken)).toEqual([]);
    const script = `
def takes(args):
    try: return bool(tools.FQueryVariables.model_validate(args))
    except ValueError: return False
answer = [it for it in given if takes(it["args"]) != it["isTaken"]]`;
    expect(runPython(await generatePython(input), script, trials)).toEqual([]);
  });

  test.each([
    ['(a', 'Unterminated group'],
    ['[\\w-.]', 'Invalid character class'],
    ['(?=a)', 'linear time'],
    ['(?<!a)b', 'linear time'],
    ['(a)\\1', 'linear time'],
    ['a{01}', 'differs between languages'],
    ['(a{100}){100}', 'at most 1,000'],
  ])('%s fails generation', async (pattern, reason) => {
    const errors = await generateErrors(project({ variables: { town: { pattern } } }));
    expect(errors).toMatchObject([
      { location: expect.stringContaining('town'), text: expect.stringContaining(reason) },
    ]);
  });
});

describe('a field that is set by its path and under `fields`', () => {
  test.each([
    [{ 'options.take': { maximum: 5 }, options: { fields: { take: { maximum: 9 } } } }, '`maximum` of `options.take`'],
    [
      { options: { fields: { 'filter.name': { pattern: 'a' }, filter: { fields: { name: { pattern: 'b' } } } } } },
      '`pattern` of `filter.name`',
    ],
  ])('cannot have one rule twice: %j', async (variables, what) => {
    const errors = await generateErrors(project({ variables }));
    expect(errors.map(({ text }) => text)).toEqual([expect.stringContaining(`the ${what} is set twice`)]);
  });

  test('takes a different rule from each', async () => {
    const variables = { 'options.take': { maximum: 5 }, options: { fields: { take: { minimum: 2 } } } };
    const { inputSchemaObject } = (await generate(project({ variables }))).tool('Parcels');
    const taken = [1, 2, 5, 6].filter((take) => inputSchemaObject.safeParse({ options: { take } }).success);
    expect(taken).toEqual([2, 5]);
  });
});

describe('examples', () => {
  const example = { code: 'GB1', other: null, day: '2026-01-02', batch: { size: 5 } };

  test.each(['default', 'gemini', 'openai-strict'])('end the description, as %s takes them', async (clientProfile) => {
    const { tools } = await generate(project({ variables, examples: [example] }, { clientProfile }));
    const { endpoint, requests } = await startApi(replyJson({ data: { parcels: 1 } }));
    const { listed, call } = await connect(SDKS[0], tools, { endpoint });
    const [own, shown] = String(listed[0]?.description).split('\nExample arguments: ') as [string, string];
    expect(own).toBe('Counts parcels.');
    if (clientProfile === 'openai-strict')
      expect(compileJsonSchema({ ...tools[0]?.inputJsonSchema })(JSON.parse(shown))).toBe(true);
    await call('Parcels', JSON.parse(shown));
    expect(requests.map(({ body }) => (body as { variables: object }).variables)).toEqual([example]);
  });

  test('are given by describe_tool, and the rules of a hidden type by describe_input_type', async () => {
    const { tools } = await generate(project({ variables, examples: [example] }, { inputSchemaBudget: 512 }));
    const { endpoint } = await startApi(replyJson({}));
    const client = await connectTo(MODERN, (await startServer({ tools, endpoint, discovery: 'search' })).url);
    const ask = async (tool: string, name: string) =>
      JSON.stringify(await client.callTool({ name: tool, arguments: { name } }));
    expect(await ask('describe_tool', 'Parcels')).toMatch(/Example arguments: .*GB1/);
    expect(await ask('describe_input_type', 'Options_parcels_options')).toContain('"maximum":50');
  });

  test('are refused where a call would be', async () => {
    const examples = [...TAKEN, ...REFUSED.map(([value]) => value), { day: 'today' }, { twon: 'a' }, { n: '10' }];
    const errors = await generateErrors(project({ variables, examples }));
    const indexes = errors.map(({ location }) => Number(/examples\.(\d+)/.exec(String(location))?.[1]));
    expect(indexes.sort((a, b) => a - b)).toEqual([...examples.keys()].slice(TAKEN.length));
  });

  test('cannot set a bound variable', async () => {
    const errors = await generateErrors(project({ variables: { n: { value: 1 } }, examples: [{ n: 1 }] }));
    expect(errors.map(({ text }) => text)).toEqual([expect.stringContaining('there is no key `n`')]);
  });
});
