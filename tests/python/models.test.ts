import { expect, test } from 'vitest';
import { generate, type Input } from '../support/codegen.js';
import { generatePython, lintPython, PYTHON_OUTPUT, runPython, type Trial, tryValues } from '../support/python.js';
import { expectSameTools, neighbours } from './compare.js';

const SLOW = { timeout: 120_000 };

async function compare(input: Input, trials: Trial[]) {
  const [{ tools }, python] = [await generate(input), await generatePython(input)];
  expectSameTools(python, tools, trials);
  return python;
}

const nest = <T>(levels: number, inner: T, wrap: (inner: T) => T): T =>
  levels === 0 ? inner : nest(levels - 1, wrap(inner), wrap);

test('awkward names get attributes of their own, and type checkers see the constructor', SLOW, async () => {
  const attributes = {
    ...{ firstName: 'first_name_', first_name: 'first_name', FirstName: 'first_name_2', userID: 'user_id' },
    ...{ class: 'class_', None: 'none', match: 'match', _id: 'id_', id: 'id', _1st: 'field_1st', _: 'field' },
    ...{ modelDump: 'model_dump_', model_config: 'model_config_', modelName: 'model_name', json: 'json_' },
    ...{ str: 'str_', list: 'list_', self: 'self', cls: 'cls', register: 'register_', line1Text: 'line1_text' },
  };
  const keys = Object.keys(attributes);
  const fields = keys.map((key) => `${key}: [String!]`).join(' ');
  const value = Object.fromEntries(keys.map((key) => [key, [key]]));
  const variables = { any: value, kind: 'None' };
  const python = await compare(
    {
      schema: `input Any { ${fields} } enum ValueError { None name mro _hidden hidden title _1 }
        input _Input { a: Int } type Query { find(any: Any, kind: ValueError, other: _Input, size: Int): Query ${fields} }`,
      operations: `query find($any: Any, $kind: ValueError, $other: _Input, $pageSize: Int! = 3) {
        find(any: $any, kind: $kind, other: $other, size: $pageSize) { ${keys.join(' ')} } }`,
    },
    [
      ...[variables, ...neighbours(variables)].map((it): Trial => ['variables_model', it]),
      ...[value, ...neighbours(value)].map((find): Trial => ['result_model', { find }]),
    ],
  );
  python.project.write({
    'use.py': `import tools

made = tools.FindQueryVariables(page_size=2, kind=tools.ValueError_.None_, any=tools.Any_(user_id=["u"], self=None))
size: int | None = made.page_size


def wrong() -> None:
    tools.FindQueryVariables(page_size="2")  # type: ignore[arg-type]
    print(tools.Missing)  # type: ignore[attr-defined]
`,
  });
  const script = `
import pickle, use
from tools import *
assert pickle.loads(pickle.dumps(use.made)) == use.made and "FindQuery" in dir(tools)
answer = [{it.alias: name for name, it in Any_.model_fields.items()}, list(ValueError_.__members__),
          use.made.model_dump(mode="json", by_alias=True, exclude_unset=True), FindQueryVariables().model_dump()]`;
  expect(runPython(python, script)).toEqual([
    attributes,
    expect.arrayContaining(['None_', 'name_', 'mro_', 'hidden_', 'hidden', 'title_', 'VALUE_1']),
    { pageSize: 2, kind: 'None', any: { userID: ['u'], self: null } },
    { any: null, kind: null, other: null, page_size: null },
  ]);
  expect(lintPython(python.project, [PYTHON_OUTPUT, 'use.py'])).toEqual([]);
});

test('descriptions and strings stay text', async () => {
  const text = `"""; raise SystemExit(''' \\N{x} \\ \0 \r \u202e \u2028 \u{e0041} \u{1f600} """" \n\n# coding: x "`;
  const literal = JSON.stringify(text);
  const python = await compare(
    {
      schema: `${literal} scalar S ${literal} enum E { ${literal} A } ${literal} input I { ${literal} e: E, s: S }
        type Query { ${literal} get(i: I, t: String): Int @deprecated(reason: ${literal}) }`,
      operations: `query get($i: I) { get(i: $i, t: ${literal}) }`,
      config: { tools: { get: { description: text, title: text, meta: { [text]: text } } } },
    },
    [],
  );
  const docs = runPython<string[]>(python, 'answer = [tools.I.__doc__, tools.E.__doc__, tools.GetQuery.__doc__]');
  expect(docs.map((it) => it.replace(/\n +/g, '\n'))).toEqual([text, text, text]);
  expect(python.source).not.toMatch(/[\0\r\u202e\u2028\u{e0041}]/u);
});

test('numbers follow JSON and their bounds, and a bound variable cannot be given', async () => {
  const values = [{ n: 1 }, { n: 0 }, { n: 6 }, { x: 0.5 }, { x: -1 }, { x: 1 }, { who: 'me' }];
  const variables = { n: { minimum: 1, maximum: 5 }, x: { minimum: 0.5 }, who: { from: { claim: 'sub' } } };
  const python = await compare(
    {
      schema: 'type Query { get(n: Int, x: Float, who: ID): Float }',
      operations: 'query get($n: Int, $x: Float, $who: ID) { get(n: $n, x: $x, who: $who) }',
      config: { tools: { get: { variables, scopes: ['read', { anyOf: ['own', 'all'] }] } } },
    },
    values.map((it) => ['variables_model', it]),
  );
  const script = `
def dump(text):
    try: return tools.GetQueryVariables.model_validate_json(text).model_dump_json(exclude_unset=True)
    except ValueError: return None
answer = [dump(it) for it in given]`;
  const texts = ['{"n":2.0}', '{"x":2}', '{"x":NaN}', '{"x":1e999}', `{"x":1${'0'.repeat(400)}}`];
  expect(runPython(python, script, texts)).toEqual(['{"n":2}', '{"x":2}', null, null, null]);
});

test('an omitted key has no default of null in the JSON Schema of a model', async () => {
  const python = await generatePython({
    schema: 'input F { size: Int! = 1, default: String } type Query { get(f: F, n: Int!): Int }',
    operations: 'query get($f: F, $n: Int! = 3, $all: Boolean!) { get(f: $f, n: $n) @include(if: $all) }',
  });
  const script = 'answer = [it.model_json_schema() for it in (tools.GetQueryVariables, tools.GetQuery)]';
  const schemas = runPython<object[]>(python, script);
  expect(schemas[0]).toMatchObject({ required: ['all'] });
  expect(JSON.stringify(schemas)).toContain('"default":{');
  expect(JSON.stringify(schemas)).not.toContain('"default":null');
});

test('a tool bounds arguments that come as text', async () => {
  const python = await generatePython({
    schema: 'input F { not: F, ids: [Int] } type Query { get(f: F): Int }',
    operations: 'query get($f: F) { get(f: $f) }',
  });
  const script = `
def read(f):
    try: return tools.GetToolDefinition.read_arguments({"f": f}) and "taken"
    except tools.OperationError as error: return str(error)
answer = [read(it) for it in given]`;
  const deep = (levels: number) => `${'{"not":'.repeat(levels)}{}${'}'.repeat(levels)}`;
  expect(
    runPython(python, script, [deep(126), deep(127), deep(100_000), `{"ids":[${Array(50_000).fill(1)}]}`]),
  ).toEqual([
    'taken',
    expect.stringContaining('deeper than the limit'),
    expect.stringContaining('Invalid arguments'),
    expect.stringContaining('limit of 50000 values'),
  ]);
});

test('a tool reads a body from any HTTP client, and logs once what is newer than the schema', async () => {
  const python = await generatePython({
    schema: 'type Query { id: ID, name: String }',
    operations: 'query get { id name }',
  });
  const script = `
import logging
logged = []
logging.getLogger("tools").addFilter(lambda record: logged.append(record.getMessage()))
read, sent = tools.GetToolDefinition.read_response, {"url": "/?key=open-door", "headers": {"X-Token": "opensesame"}}
answer = [read(body, 200, **sent) for body in (given, json.dumps(given).encode())], read(given, 200), given, logged`;
  const body = { data: { id: 7, name: 'opensesame open-door' } };
  expect(runPython(python, script, body)).toEqual([
    Array(2).fill({ id: '7', name: '[redacted] [redacted]' }),
    { ...body.data, id: '7' },
    body,
    [expect.stringMatching(/^Get at id: an ID came as a number/)],
  ]);
});

test('arguments nest to the limit, and Pydantic can describe a recursive input', async () => {
  const python = await generatePython({
    schema: 'input F { not: F, name: String } type Query { get(not: F): Int }',
    operations: 'query get($not: F) { get(not: $not) }',
  });
  const [deepest, tooDeep] = [127, 128].map((levels) => nest<object>(levels, { name: 'a' }, (not) => ({ not })));
  const trials = [deepest, tooDeep].map((it): Trial => ['variables_model', it]);
  expect(tryValues(python, trials)).toEqual([deepest, 'refused']);
  expect(runPython(python, 'answer = tools.GetQueryVariables.model_json_schema()')).toMatchObject({
    $defs: { F: { properties: { not: { anyOf: [{ $ref: '#/$defs/F' }, { type: 'null' }] } } } },
  });
});

test.each(['', '__typename'])('unions nest to the limit, and a wrong value fails at once (%s)', async (typename) => {
  const select = (inner: string) => `next { ${typename} ... on A { a } ... on B { b } ${inner} }`;
  const python = await generatePython({
    schema: `interface N { next: N, id: ID } type Query { next: N }
      type A implements N { next: N, id: ID, a: Int } type B implements N { next: N, id: ID, b: Int }`,
    operations: `query get { ${nest(99, 'id', select)} }`,
  });
  const level = (inner: object) => ({ next: { __typename: 'A', a: 1, b: 2, ...inner } });
  const [good, bad] = ['x', 1].map((id) => nest<object>(99, { id }, level));
  const trials = [good, bad].map((it): Trial => ['result_model', it]);
  expect(tryValues(python, trials)).toEqual([good, 'refused']);
  expect(runPython(python, 'answer = tools.GetToolDefinition.read_response({"data": given})', good)).toEqual(good);
});

test('a value is an instance of its fragments and its branch, in any order of spreads', SLOW, async () => {
  const pet = { __typename: 'Cat', a: 1, b: 2, lives: 9 };
  const result = { pet, cat: { a: 1, b: 2, c: 3, d: 4 } };
  const python = await compare(
    {
      schema: `interface Pet { a: Int, b: Int } type Dog implements Pet { a: Int, b: Int } type Query { pet: Pet, cat: Cat }
        type Cat implements Pet { a: Int, b: Int, c: Int, d: Int, lives: Int }`,
      operations: `query get { pet { ...Pet b } cat { ...AB ...BA } }
        fragment Pet on Pet { __typename a ... on Cat { lives } } fragment A on Cat { a } fragment B on Cat { b }
        fragment AB on Cat { ...A ...B c } fragment BA on Cat { ...B ...A d }`,
    },
    [result, ...neighbours(result)].map((it) => ['result_model', it]),
  );
  const script = `
pet = tools.GetQuery.model_validate(given).pet
answer = [type(pet).__name__, isinstance(pet, tools.PetFragmentCat), pet.lives, pet.typename]`;
  expect(runPython(python, script, result)).toEqual(['GetQueryPetCat', true, 9, 'Cat']);
  expect(lintPython(python.project, [PYTHON_OUTPUT])).toEqual([]);
});

test('a subscription has models and no tool', async () => {
  const python = await generatePython({
    schema: 'type Query { a: Int } type Subscription { tick: Int! }',
    operations: 'subscription ticks { tick }',
  });
  const script = 'answer = [tools.all_mcp_tools, tools.TicksSubscription(tick=1).tick, tools.TicksDocument]';
  expect(runPython(python, script)).toEqual([[], 1, expect.stringMatching(/^subscription ticks/)]);
});

test.each(['default', 'openai-strict', 'gemini'])('a cut input is listed as in TypeScript (%s)', async (profile) => {
  const fields = Array.from({ length: 40 }, (_, index) => `"About field ${index}" f${index}: F`).join(' ');
  const python = await compare(
    {
      schema: `input F { name: String, g: G, ${fields} } input G { ${fields} } type Query { get(f: F, n: Int): Int }`,
      operations: 'query get($f: F, $n: Int) { get(f: $f, n: $n) }',
      config: { clientProfile: profile, inputSchemaBudget: 1500 },
    },
    [],
  );
  const script = 'answer = tools.GetToolDefinition.read_arguments(given).model_dump(by_alias=True, exclude_unset=True)';
  const isStrict = profile === 'openai-strict';
  const f = { name: 'a' };
  expect(runPython(python, script, { n: null, f: isStrict ? { __json: JSON.stringify(f) } : f })).toEqual(
    isStrict ? { f } : { n: null, f },
  );
});
