// The engine reads text itself for `generate` and `start`. Whenever it does, it must give what the plugin gives.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { buildSchema, lexicographicSortSchema, parse, Source } from 'graphql';
import { type McpPluginConfig, plugin } from 'graphql-codegen-mcp';
import { expect, onTestFinished, test, vi } from 'vitest';
import { outputFromText, type TextSources } from '../../npm/engine/text.js';
import { corpus } from '../../scripts/support/paths.js';
import { corpora } from '../support/corpus.js';
import { propertyRuns } from '../support/property.js';

function withWarnings(generate: () => string | undefined) {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  warn.mockClear();
  return { content: generate(), warnings: warn.mock.calls.join('\n') };
}

/** Gives whether the engine read the text. */
function expectAgreement(sources: TextSources, config: McpPluginConfig = {}): boolean {
  const fromText = withWarnings(() => outputFromText(sources, config));
  if (fromText.content === undefined) return false;
  const built = buildSchema(sources.schema, { assumeValid: true });
  const files = sources.documents.map(({ name, text }) => ({ document: parse(new Source(text, name)) }));
  const schema = sources.isSorted ? lexicographicSortSchema(built) : built;
  const fromObjects = withWarnings(() => plugin(schema, files, config));
  expect(fromText.warnings).toBe(fromObjects.warnings);
  expect(fromText.content).toBe(fromObjects.content);
  return true;
}

const sourcesOf = (schema: string, text: string, isSorted = true): TextSources => ({
  schema,
  isSorted,
  documents: [{ name: 'operations.graphql', text }],
  externalDocuments: [],
});

const SCHEMA = String.raw`
  "Roots" schema @mark { query: Root }
  directive @mark ( "Why" why : String = "" ) repeatable on | SCHEMA | FIELD | ENUM_VALUE
  """
      A size, \""" or \n
    \tof 𝒳
  """
  enum Size { S10 s2 S2 S02 "Old" S1a @deprecated _S @deprecated ( reason : " Gone " ) S @deprecated ( reason : null ) }
  input Pick @oneOf { name : String id : ID }
  input Filter { "é \u00e9 \u{1F600} \uD83D\uDE00 \/ \" " size : [ Size ! ] = [ S2 ] a10 : Float = -1.5e+3 a9 : Int = 0
    pick : Pick = { name : "a" } }
  scalar Day @specifiedBy ( url : "https://example.com" )
  interface Node { id : ID ! }
  interface Named implements & Node { id : ID ! name : String }
  type Shirt implements Node & Named { id : ID ! name : String " " made : Day size : Size }
  type Problem { message : String code : Int }
  union Saved = | Shirt | Problem
  type Root { """ Finds. """ find ( filter : Filter , text : String = """ a """ ) : [ Named ] ! save : Saved }`;

const OPERATIONS = String.raw`# Not this

  # Finds 😀
  # clothes
  query find ( # not this either
    # The filter
    $filter : Filter = { a9 : 1 }
    $is : Boolean ! = true # Whether
    "Described" $text : String @mcpToolVariable ( description : "😀" ) , $unused : Int
  ) @mcpTool ( title : """é""" ) @unknown { # trailing
    find ( filter : $filter , text : $text ) { id ... on Shirt { on : made } ... @include ( if : $is ) { name } ... Sized }
    b : find ( text : "é😀\t" ) @mark @other { __typename }
  } # trailing too
  "Saves" query save { save { ... on Problem { message } ... Sized } }
  fragment Sized on Shirt { size }`;

const DETAILED: McpPluginConfig = { describeOutput: true, projection: true };

test.each([true, false])('they agree on every kind of token, with the schema sorted: %s', (isSorted) => {
  for (const emit of ['typescript', 'contract', 'report'] as const)
    expect(expectAgreement(sourcesOf(SCHEMA, OPERATIONS, isSorted), { ...DETAILED, emit })).toBe(true);
  const [schema = '', operations = ''] = [SCHEMA, OPERATIONS].map((text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`);
  expect(expectAgreement(sourcesOf(schema, operations, isSorted), DETAILED)).toBe(true);
});

test.each(['enum E { A @deprecated(reason: 1) }', 'scalar S @specifiedBy', 'scalar S @specifiedBy(url: null)'])(
  'the engine leaves %s to graphql-js, which refuses it',
  (definition) => {
    const schema = `type Query { a: Int } ${definition}`;
    expect(() => buildSchema(schema, { assumeValid: true })).toThrow();
    expect(expectAgreement(sourcesOf(schema, 'query a { a }'))).toBe(false);
  },
);

test('they agree on text that has been damaged, or the engine leaves it to graphql-js', () => {
  const pieces = String.raw`" """ \ \u \uD83D \u{ { } ( ) [ ] ! $ @ & | = : ... . # - 0 1e on null extend query 😀`;
  const piece = fc.constantFrom(
    ...pieces.split(' '),
    '',
    '',
    '\n',
    '\r',
    '\n# a\n',
    ',',
    '\t',
    '\uFEFF',
    '\u00A0',
    '\u0085',
  );
  const edit = fc.record({ at: fc.nat(), removed: fc.nat(3), piece, isInSchema: fc.boolean() });
  let read = 0;
  const property = fc.property(fc.noBias(edit), ({ at, removed, piece, isInSchema }) => {
    const characters = [...(isInSchema ? SCHEMA : OPERATIONS)];
    characters.splice(at % characters.length, removed, piece);
    const text = characters.join('');
    if (expectAgreement(isInSchema ? sourcesOf(text, OPERATIONS) : sourcesOf(SCHEMA, text), DETAILED)) read++;
  });
  fc.assert(property, propertyRuns(250, 20_000));
  expect(read).toBeGreaterThan(25);
});

test.each(['@inaccessible', '@ inaccessible', '@federation__inaccessible'])('%s is left to graphql-js', (mark) => {
  const schema = `type Query { a: Int ${mark}, b: Int }`;
  expect(outputFromText(sourcesOf(schema, 'query a { a }'), {})).toBeUndefined();
});

test.for(corpora)('they agree on %s', (project) => {
  const folder = join(corpus, project);
  const read = (...path: string[]) => readFileSync(join(folder, ...path), 'utf8');
  const documents = readdirSync(join(folder, 'operations')).map((name) => ({ name, text: read('operations', name) }));
  const sources = { schema: read('schema.graphql'), isSorted: true, documents, externalDocuments: [] };
  expect(expectAgreement(sources, DETAILED)).toBe(true);
});

test.each([
  ['requiresScopes', ''],
  ['federation__requiresScopes', ''],
  [
    'needs',
    '@link(url: "https://specs.apollo.dev/federation/v2.5", import: [{ name: "@requiresScopes", as: "@needs" }])',
  ],
  ['needs', '@link(url: "https://specs.apollo.dev/requiresScopes/v0.1", as: "needs")'],
])('they agree on the scopes of @%s under schema %s', (name, link) => {
  const schema = `schema ${link} { query: Query } scalar Pin @${name}(scopes: "pin")
    type Query { pin: Pin @${name}(scopes: [["a", "b"], "c"]) }`;
  const sources = sourcesOf(schema, 'query pin { pin @private }');
  expect(expectAgreement(sources, { emit: 'manifest' })).toBe(true);
  expect(outputFromText(sources, { emit: 'manifest' })).toContain('[{"anyOf":["a","c"]},{"anyOf":["b","c"]},"pin"]');
});
