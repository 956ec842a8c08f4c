import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { generate } from '../support/codegen.js';
import { books, configured, deleteBook, edited } from './books.js';
import { changesBetween, contractOf, type Sources } from './contracts.js';

function changes(before: Sources, after: Sources): string[] {
  return changesBetween(contractOf(before), contractOf(after))
    .filter(({ kind }) => kind !== 'document-changed')
    .map(({ level, kind, tool, path, message }) => `${level} ${kind} ${`${tool} ${path}`.trim()}: ${message}`);
}

describe('the contract', () => {
  test('records each tool, with the hash of the text that is sent', async () => {
    const sources = configured({ scopes: ['read'], variables: { shop: { from: { claim: 'shop' } } } });
    const { tool } = await generate(sources);
    const sent = String(tool('FindBooks').document);
    expect(JSON.parse(contractOf(sources))).toMatchObject({
      version: 3,
      tools: {
        FindBooks: {
          type: 'query',
          description: 'Find books',
          annotations: { readOnlyHint: true },
          scopes: ['read'],
          bindings: { shop: { claim: 'shop' } },
          documentHash: `sha256:${createHash('sha256').update(sent).digest('hex')}`,
        },
      },
    });
  });

  test.each([
    { inputSchemaBudget: 512 },
    { outputSchema: false },
    { clientProfile: 'gemini' },
    { clientProfile: 'openai-strict' },
  ])('has full schemas under %j', (config) => {
    const { clientProfile = 'default' } = config;
    expect(JSON.parse(contractOf({ ...books, config }))).toEqual({ ...JSON.parse(contractOf(books)), clientProfile });
  });

  test('does not depend on the order of operations, and a new one only adds lines', () => {
    const [first, last] = [`${deleteBook}\n${books.operations}`, books.operations + deleteBook].map((operations) =>
      contractOf({ ...books, operations }),
    );
    expect(first).toBe(last);
    expect(first?.replace(/ {4}"DeleteBook".*?\n {4}},\n/s, '')).toBe(contractOf(books));
  });
});

describe('diff', () => {
  test.each<[string, Sources, string[]]>([
    ['renamed types and fragments', edited({ Filter: 'Where', Genre: 'Kind', Paper: 'P', DateTime: 'Time' }), []],
    [
      'a renamed tool',
      configured({ name: 'Books' }),
      ['breaking tool-removed FindBooks: the tool was removed', 'review query-added Books: a new query'],
    ],
    [
      'another client profile',
      { ...books, config: { clientProfile: 'openai-strict' } },
      ['breaking profile-changed clientProfile: changed from "default" to "openai-strict", for every tool'],
    ],
    [
      'a new mutation',
      { ...books, operations: books.operations + deleteBook },
      ['review mutation-added DeleteBook: a new mutation'],
    ],
    [
      'a field gone from a type that recursion reaches by many paths',
      edited({ ' like: String': '' }),
      ['breaking input-narrowed FindBooks input.filter.author.like: was removed, here and at other paths'],
    ],
    [
      'a new required field in a recursive type',
      edited({ 'not: Filter': 'not: Filter mode: Int!' }),
      ['breaking input-narrowed FindBooks input.filter.mode: is new and required, here and at other paths'],
    ],
    [
      'a new enum value',
      edited({ HISTORY: 'HISTORY POETRY' }),
      [
        'breaking output-widened Items output.items[].genre: may now be "POETRY"',
        'safe input-widened FindBooks input.genre: now also takes "POETRY"',
      ],
    ],
    [
      'a swapped output field',
      edited({ '{ id title }': '{ id price }' }),
      [
        'breaking output-widened FindBooks output.books[].title: was removed',
        'review field-exposed FindBooks output.books[].price: is newly exposed',
      ],
    ],
    [
      'a new member of a union',
      edited({ 'Book | Film': 'Book | Film | Song' }),
      ['breaking output-widened Items output.items[].__typename: may now be "Song"'],
    ],
    [
      'a lost member of a union',
      edited({ ' | Film': '', '... on Film { minutes }': '' }),
      ['safe output-narrowed Items output.items[].__typename: can no longer be "Film"'],
    ],
    [
      'a changed default',
      edited({ '= 10': '= 500' }),
      [
        'review description-changed FindBooks input.first: the description changed from "Default: 10" to "Default: 500"',
      ],
    ],
    [
      'a described type',
      edited({ 'input Text': '"Obey" input Text' }),
      [
        'review description-changed FindBooks input.filter.author: the description was added: "Obey", here and at other paths',
      ],
    ],
    [
      "an annotation's title",
      configured({ annotations: { title: 'Harmless' } }),
      ['review description-changed FindBooks: the annotation title was added: "Harmless"'],
    ],
  ])('reports %s', (_, after, expected) => {
    expect(changes(books, after)).toEqual(expected);
  });

  const first = (settings: object) => ({ variables: { first: settings } });
  test.each<[object, object, string[]]>([
    [{ scopes: ['a'] }, { scopes: ['b'] }, ['breaking scope-added', 'review scope-loosened']],
    [{ scopes: ['a'] }, { scopes: { anyOf: ['a', 'b'] } }, ['review scope-loosened']],
    [{ scopes: ['a', 'b'] }, { scopes: { anyOf: ['a', 'b'] } }, ['review scope-loosened', 'review scope-loosened']],
    [{ scopes: { anyOf: ['a', 'b'] } }, { scopes: ['a'] }, ['breaking scope-added']],
    [{ scopes: { anyOf: ['a', 'b'] } }, { scopes: { anyOf: ['b', 'a'] } }, []],
    [{ annotations: { readOnlyHint: false } }, {}, ['review annotation-loosened']],
    [{}, { annotations: { destructiveHint: true } }, ['safe annotation-tightened']],
    [{}, { description: 'Other' }, ['review description-changed']],
    [{}, { meta: { a: 1 } }, ['review meta-changed']],
    [first({ maximum: 50 }), first({ maximum: 20 }), ['breaking input-narrowed']],
    [first({ maximum: 20 }), first({ maximum: 50 }), ['review range-changed']],
    [first({ value: 5 }), first({ value: null }), ['review binding-changed']],
    [first({ from: { claim: 'n' } }), first({ from: { header: 'n' } }), ['review binding-changed']],
    [first({ from: { claim: 'n' } }), {}, ['review binding-changed', 'review field-exposed']],
    [{}, first({ value: 5 }), ['breaking input-narrowed', 'review binding-changed']],
  ])('reports the settings %j becoming %j', (before, after, expected) => {
    const found = changes(configured(before), configured(after));
    expect(found.map((line) => line.split(' ', 2).join(' '))).toEqual(expected);
  });

  test('breaks when a query becomes a mutation', () => {
    const schema = 'type Query { a: Int } type Mutation { a: Int }';
    expect(changes({ schema, operations: 'query a { a }' }, { schema, operations: 'mutation a { a }' })).toContain(
      'breaking type-changed A: the query became a mutation',
    );
  });

  const closed = (properties: object) => ({ type: 'object', properties, additionalProperties: false });
  test.each<[unknown, unknown]>([
    ['z.tuple([z.string()], z.number())', 'z.array(z.number())'],
    ['z.object({ a: z.string().optional() }).catchall(z.number())', 'z.object({}).catchall(z.number())'],
    [{ ...closed({}), patternProperties: { '^x': true } }, closed({})],
  ])('breaks when a scalar drops a keyword that gave its neighbours their meaning: %j', (before, after) => {
    const using = (DateTime: unknown) => ({ ...books, config: { scalarSchemas: { DateTime } } });
    expect(changes(using(before), using(after))[0]).toMatch(/^breaking input-narrowed FindBooks input.filter.since/);
  });

  test('follows fields nested to their limit', () => {
    const nested = (type: string) => ({
      schema: `type Query { q: [[Query]] leaf: ${type} }`,
      operations: `query deep { ${'q { '.repeat(98)} leaf ${'}'.repeat(98)} }`,
    });
    expect(changes(nested('Int!'), nested('Int'))).toEqual([
      `breaking output-widened Deep output${'.q[][]'.repeat(98)}.leaf: may now be null`,
    ]);
  });
});

describe("a write's rules", () => {
  const schema = `
    type Loan { id: ID! } type Held { at: Int } union Lent = Loan | Held
    type LendPayload { loan: Loan, late: [String!] } type Query { a: Int } type Mutation { lend: LendPayload, hold: Lent }`;
  const operations = 'mutation lend { lend { loan { id } late } } mutation hold { hold { ... on Loan { id } } }';
  const stating = (lend: object) => ({ schema, operations, config: { tools: { lend } } });

  test('are in the contract', () => {
    const { Lend, Hold } = JSON.parse(contractOf(stating({ errorsAt: 'lend.late', appliedWhen: 'lend.loan' }))).tools;
    expect(Lend).toMatchObject({ errorsAt: ['lend.late'], appliedWhen: ['lend.loan'], settled: true });
    expect(Hold).toMatchObject({ unconfirmedAt: ['hold.Held'] });
  });

  test.each<[Sources, Sources, string]>([
    [stating({}), stating({ errorsAt: 'lend.late' }), 'refusal-added Lend: a refusal at lend.late now fails a call'],
    [
      stating({}),
      stating({ appliedWhen: [] }),
      'verdict-changed Lend: each write is now either applied or refused, and never unconfirmed',
    ],
    [
      stating({ appliedWhen: [] }),
      stating({ appliedWhen: 'lend.loan' }),
      'verdict-changed Lend: a write now needs lend.loan to be applied',
    ],
    [
      stating({}),
      {
        ...stating({}),
        schema: schema
          .replace('at: Int } union', 'at: Int } type Shut { at: Int } union')
          .replace('| Held', '| Held | Shut'),
      },
      'verdict-changed Hold: hold.Shut now leaves a write unconfirmed',
    ],
  ])('ask for review when they change, either way: %#', (before, after, change) => {
    const ofRules = (all: string[]) => all.filter((it) => /^\w+ (refusal|errors|verdict)-/.test(it));
    expect(ofRules(changes(before, after))).toEqual([`review ${change}`]);
    expect(ofRules(changes(after, before))).toEqual([expect.stringMatching(/^review .* no longer /)]);
  });
});

test('a tool that becomes public, and a field that stops being private, are for review', () => {
  const schema = 'type Member { iban: String, name: String } type Query { member: Member }';
  const [closed, open, wider] = [
    'query who { member { name iban @private } }',
    'query who @mcpTool(public: true) { member { name iban } }',
    'query who { member @private { name iban } }',
  ].map((operations) => ({ schema, operations })) as [Sources, Sources, Sources];
  expect(changes(closed, open)).toEqual(
    expect.arrayContaining([
      'review public-added Who: the tool is now public, and needs no token',
      'review private-removed Who: member.iban is no longer marked private',
    ]),
  );
  expect(changes(open, closed)).toContain('breaking public-removed Who: the tool is no longer public');
  expect(changes(closed, wider).join()).not.toContain('private-removed');
});
