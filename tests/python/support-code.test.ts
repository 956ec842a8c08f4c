import { expect, test } from 'vitest';
import type { Input } from '../support/codegen.js';
import { createProject } from '../support/project.js';
import { generatePython, lintPython, runPython, tryValues } from '../support/python.js';

const schema = `
  scalar Day
  enum Size { BIG }
  input By @oneOf { id: ID, name: String }
  input Filter { name: String, not: Filter }
  type Cat { name: String! }
  type Dog { name: String!, tricks: [String!] }
  union Pet = Cat | Dog
  type Query { name(by: By, filter: Filter): String, count: Int, size: Size, day: Day, cat: Cat, pet: Pet }
  type Mutation { adopt: String }`;

const MARKERS = {
  number: 'def _number',
  enum: 'class _Enum',
  oneOf: 'class _OneOfModel',
  scalar: 'class _Scalar',
  conversion: '_spellings',
  union: 'class _Union',
  typename: 'def _other_than',
  verdict: 'class _JudgedResponse',
  fragment: '_fragments',
  strict: '__json',
};

const PET = 'query run { pet { __typename ... on Dog { tricks } } }';

const CASES: [parts: (keyof typeof MARKERS)[], operations: string, config?: Input['config']][] = [
  [[], 'query run { name }'],
  [[], 'query run($filter: Filter) { name(filter: $filter) }'],
  [['number'], 'query run { count }'],
  [['enum'], 'query run { size }'],
  [[], 'query run($n: String @mcpToolVariable(pattern: "a")) { name(filter: { name: $n }) }'],
  [['oneOf'], 'query run($by: By) { name(by: $by) }'],
  [['scalar'], 'query run { day }'],
  [['scalar', 'conversion'], 'query run { day }', { pythonScalars: { Day: 'datetime.date' } }],
  [['union'], PET],
  [['union', 'typename'], PET, { futureProof: true }],
  [['verdict'], 'mutation run { adopt }'],
  [['fragment'], 'query run { cat { ...Named } } fragment Named on Cat { name }'],
  [['strict'], 'query run { name }', { clientProfile: 'openai-strict' }],
];

const CALL = `
tool = tools.all_mcp_tools[0]
tool.read_arguments({}), tool.result_model.model_json_schema(), tool.input_schema, tool.output_schema
try:
    tool.read_response({"errors": [{"message": "no"}]})
except tools.OperationError as error:
    answer = error.kind`;

test('a module holds only the support code that it uses, and each part stands alone', async () => {
  const modules: Record<string, string> = {};
  for (const [index, [parts, operations, config = {}]] of CASES.entries()) {
    const python = await generatePython({ schema, operations, config });
    const held = Object.entries(MARKERS).filter(([, marker]) => python.source.includes(marker));
    expect(held.map(([part]) => part)).toEqual(parts);
    expect(python.source).not.toMatch(/\b(eval|exec|get_type_hints|__future__)\b/);
    expect(runPython(python, CALL)).toBe('graphql');
    modules[`module_${index}.py`] = python.source;
  }
  expect(lintPython(createProject(modules), Object.keys(modules))).toEqual([]);
});

test('the models come before the code that checks them, and each setting and property has a line', async () => {
  const write = (operations: string) => generatePython({ schema, operations });
  const before = (await write('"Find a name"\nquery run($by: By) { name(by: $by) cat { name } size }')).source.split(
    '\n',
  );
  const after = (await write('"Get a name"\nquery run($by: By) { name(by: $by) cat { name } size }')).source.split(
    '\n',
  );
  expect(before.indexOf('class RunQuery(_Result):')).toBeLessThan(150);
  expect(after.filter((line) => !before.includes(line))).toEqual([
    '    """Get a name"""',
    '    description="Get a name",',
  ]);
  expect(before).toContain(`            '"name":{"type":"string"}'`);
});

test("a type may come later than its use, or have an attribute's name", async () => {
  const python = await generatePython({
    schema: `
      enum order_by { asc }
      input a { order_by: order_by, z: z, URLs: [z], kept: z! = {} }
      input z { a: [a!] }
      type Query { run(a: a): String }`,
    operations: 'query run($a: a) { run(a: $a) }',
    config: { namingConvention: 'keep' },
  });
  const valid = { a: { order_by: 'asc', z: { a: [{ z: null }] }, URLs: [null, {}], kept: {} } };
  const invalid = [{ order_by: 'up' }, { z: { a: [null] } }, { URLs: [{ b: 1 }] }, { kept: null }];
  expect(tryValues(python, [['variables_model', valid]])).toEqual([valid]);
  expect(
    tryValues(
      python,
      invalid.map((a) => ['variables_model', { a }]),
    ),
  ).toEqual(invalid.map(() => 'refused'));
});

test('a bounded scalar is checked in a module that also has a write', async () => {
  const python = await generatePython({
    schema: 'scalar Price type Query { a: Int } type Mutation { pay(price: Price!): String }',
    operations: 'mutation pay($price: Price!) { pay(price: $price) }',
    config: { scalarSchemas: { Price: { type: 'number', minimum: 1 } } },
  });
  expect(
    tryValues(python, [
      ['variables_model', { price: 2 }],
      ['variables_model', { price: 0 }],
    ]),
  ).toEqual([{ price: 2 }, 'refused']);
});
