import { partialErrors } from 'graphql-codegen-mcp/runtime';
import { describe, expect, test } from 'vitest';
import { generate } from '../support/codegen.js';
import { HTTP_CLIENTS } from './http-clients.js';
import { replyJson, replyText } from './scripted-api.js';
import { failure, setUp } from './set-up.js';

const { tools, tool } = await generate({
  schema: `
    scalar Long scalar Json scalar Counter
    interface Shape { size: Float! }
    type Circle implements Shape { size: Float!, radius: Float, serial: Long }
    type Square implements Shape { size: Float! }
    type Problem { field: String, message: String, code: String }
    type Payload { id: ID, errors: [Problem!] }
    type Query { long: Long, json: Json, counter: Counter, floats: [Float], shapes: [Shape!], a: Int, b: Int }
    type Mutation { save: Payload, saveAll: [Payload] }
  `,
  operations: `
    query numbers { long json counter floats shapes { __typename size ... on Circle { radius serial } } }
    query pair { a b }
    mutation save { save { id errors { field message code } } }
    mutation saveAll { saved: saveAll { errors { code } } }
  `,
  config: { scalarSchemas: { Json: 'z.json()', Counter: 'z.number()' }, errorsAt: ['*.errors'] },
});

describe('an integer past 2^53', () => {
  const BIG = '9007199254740993';
  const empty = { long: null, json: null, counter: null, floats: null, shapes: null };
  // A key that comes twice takes its last value.
  const replyWith = (fields: string) =>
    replyText(200, `{"data":${JSON.stringify(empty).slice(0, -1)},${fields}}}`, 'application/json');

  test.each(HTTP_CLIENTS)(
    'keeps its digits in a custom scalar and is a number in a Float, on %s',
    async (_, connect) => {
      const { runtime } = await setUp(
        replyWith(`"long":\n -${BIG}, "json": {"ids":[${BIG}, 9007199254740991, 0.12345678901234567, 1e21]},
        "floats": [${BIG}, null, 1.5], "shapes": [{"__typename":"Circle","size":${BIG},"radius":${BIG},"serial":${BIG}}]`),
      );
      const { structuredContent } = await (await connect(tools, runtime))('Numbers');
      expect(structuredContent).toEqual({
        long: `-${BIG}`,
        json: { ids: [BIG, Number.MAX_SAFE_INTEGER, '0.12345678901234567', 1e21] },
        counter: null,
        floats: [Number(BIG), null, 1.5],
        shapes: [{ __typename: 'Circle', size: Number(BIG), radius: Number(BIG), serial: BIG }],
      });
    },
  );

  test.each([
    [`"counter":${BIG}`, /counter: the API sent an integer past 2\^53.*scalarSchemas/],
    [`"counter":${BIG}.0`, /counter: the API sent an integer past 2\^53/],
    [`"long":${BIG},"floats":["${BIG}"]`, /floats\.0: expected number/],
  ])('fails in %s', async (fields, message) => {
    const { run } = await setUp(replyWith(fields));
    expect((await failure(run(tool('Numbers')))).message).toMatch(message);
  });

  test('is a number in each Float of a list longer than the limit of problems', async () => {
    const { run } = await setUp(replyWith(`"floats":[${Array(1000).fill(BIG)}]`));
    expect((await run(tool('Numbers'))).floats).toEqual(Array(1000).fill(Number(BIG)));
  });

  test('in a JSON scalar leaves a key named __proto__ a plain key', async () => {
    const { run } = await setUp(replyWith(`"json":{"__proto__":{"id":${BIG}}}`));
    expect(JSON.stringify((await run(tool('Numbers'))).json)).toBe(`{"__proto__":{"id":"${BIG}"}}`);
  });
});

describe('a decimal that a double cannot hold', () => {
  const LONG = '1234567890.123456789012';
  const read = async (fields: string) => {
    const body = `{"data":{"long":null,"json":null,"counter":null,"floats":null,"shapes":null,${fields}}}`;
    return (await setUp(replyText(200, body, 'application/json'))).run(tool('Numbers'));
  };

  test.each([LONG, '-0.000123456789012345678', '1.234567890123456789E+30', '1e400', '9.999999999999999'])(
    'keeps the digits of %s in a custom scalar',
    async (literal) => {
      expect(await read(`"long":${literal},"json":[${literal}]`)).toMatchObject({ long: literal, json: [literal] });
    },
  );

  test('is a number in a Float, and in a scalar that is mapped to one', async () => {
    const data = await read(`"long":${LONG},"counter":${LONG},"floats":[${LONG}]`);
    expect(data).toMatchObject({ long: LONG, counter: Number(LONG), floats: [Number(LONG)] });
  });

  test.each(['0.30000000000000004', '19.900000000000000000', '1.5e300'])('is not %s', async (literal) => {
    expect((await read(`"long":${literal}`)).long).toBe(Number(literal));
  });
});

describe('partialData', () => {
  const options = { partialData: true, mutations: 'allow', headers: { 'x-api-key': 's3cret' } } as const;
  const errors = [{ message: 'Not for s3cret', path: ['b'], extensions: { code: 'FORBIDDEN', stacktrace: ['at b'] } }];
  const shown = [{ message: 'Not for [redacted]', path: ['b'], extensions: { code: 'FORBIDDEN' } }];
  const data = { a: 1, b: null };

  test.each(HTTP_CLIENTS)('gives a client of %s the data with its errors', async (_, connect) => {
    const { runtime } = await setUp(replyJson({ data, errors }, 294), options);
    const expected = { ...data, __errors: shown };
    expect(await (await connect(tools, runtime))('Pair')).toEqual({
      content: [{ type: 'text', text: JSON.stringify(expected) }],
      structuredContent: expected,
    });
  });

  test.each([
    [errors, shown],
    [[], []],
  ])('gives execute the data, and partialErrors its errors', async (errors, expected) => {
    const { run } = await setUp(replyJson({ data, errors }), options);
    const result = await run(tool('Pair'));
    expect(result).toMatchObject(data);
    expect(partialErrors(result)).toEqual(expected);
  });

  test.each([
    ['null data', 'Pair', replyJson({ data: null, errors })],
    ['data of the wrong shape', 'Pair', replyJson({ data: { a: 'one' }, errors })],
    ['a status that is not 2xx', 'Pair', replyJson({ data, errors }, 500)],
    ['a mutation whose every field failed', 'Save', replyJson({ data: { save: null }, errors })],
  ])('still fails on %s', async (_, name, reply) => {
    const { run } = await setUp(reply, options);
    expect(await failure(run(tool(name)))).toMatchObject({
      kind: 'graphql',
      message: expect.stringContaining('Not for'),
    });
  });
});

describe('errorsAt', () => {
  const options = { mutations: 'allow', headers: { 'x-api-key': 's3cret' } } as const;

  test.each([false, true])('fails a call whose list is not empty, with partialData: %s', async (partialData) => {
    const errors = [{ field: 'name', message: 'Taken by s3cret', code: 'UNIQUE' }];
    const { run } = await setUp(replyJson({ data: { save: { id: null, errors } } }), { ...options, partialData });
    const error = await failure(run(tool('Save')));
    expect(error).toMatchObject({ kind: 'rejected', graphqlErrors: [{ extensions: { code: 'UNIQUE' } }] });
    expect(error.message).toContain('save.errors.0: Taken by [redacted] (UNIQUE) {"field":"name"}');
  });

  test('looks through lists and nulls', async () => {
    const saved = [null, { errors: [] }, { errors: [{ code: 'FULL' }] }];
    const { run } = await setUp(replyJson({ data: { saved } }), options);
    expect((await failure(run(tool('SaveAll')))).message).toMatch(/saved\.2\.errors\.0: .*FULL/);
  });

  test.each([{ id: '1', errors: [] }, { id: '1', errors: null }, null])('passes %j', async (save) => {
    const { run } = await setUp(replyJson({ data: { save } }), options);
    expect(await run(tool('Save'))).toEqual({ save });
  });
});
