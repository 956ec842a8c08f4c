import { buildSchema, type DocumentNode, parse, print, validate, visit } from 'graphql';
import { describe, expect, test } from 'vitest';
import { generate } from '../support/codegen.js';
import { hostileTexts } from './hostile-texts.js';

const schema = `
  directive @strExpr(string: String, strings: [String]) repeatable on
    | QUERY | VARIABLE_DEFINITION | FIELD | FRAGMENT_DEFINITION | FRAGMENT_SPREAD | INLINE_FRAGMENT
  scalar Any
  interface Node { id: ID! }
  type Note implements Node { id: ID! }
  type Query { echo(text: String, value: Any): String, node: Node }
`;

/** Prints a document so that only its meaning counts: a block string becomes the plain string that it stands for. */
const meaning = (document: DocumentNode) =>
  print(visit(document, { StringValue: { leave: (node) => ({ ...node, block: false }) } }));

describe.each(['string', 'documentNode'])('with documentMode %s', (documentMode) => {
  async function expectSent(operations: string, expected = operations) {
    const { document } = (await generate({ schema, operations, config: { documentMode } })).tool('Echo');
    const sent = parse(String(document));
    expect(meaning(sent)).toBe(meaning(parse(expected)));
    expect(validate(buildSchema(schema), sent)).toEqual([]);
    if (documentMode === 'documentNode') expect(meaning(document as unknown as DocumentNode)).toBe(meaning(sent));
  }

  test('no __typename is added', () => expectSent('query echo { node { id ... on Note { id } } }'));

  test("the server's directives stay, wherever they stand", () =>
    expectSent(`
      query echo($text: String = "a" @strExpr(string: "b")) @strExpr(strings: [$text, null]) {
        echo(text: "it.name $like \${text} + '%'") @strExpr(string: $text) @strExpr
        node { ... @strExpr { id } ...Id @strExpr }
      }
      fragment Id on Node @strExpr { id }
    `));

  test('strings survive exactly', () => {
    const fields = hostileTexts.map((text, index) => `text${index}: echo(text: ${JSON.stringify(text)})`);
    return expectSent(`query echo { ${fields.join('\n')} }`);
  });

  test('block strings and escapes keep their values', () =>
    expectSent(`query echo {
      indented: echo(text: """
        first
          second \\""" \\n \`\${x}\`

        \u00a0third
      """)
      quoted: echo(text: """ ends in a "quote" """)
      escaped: echo(text: "\\u{1F600} \\uD83D\\uDE00 \\u00e9 \\/")
      empty: echo(text: """""")
    }`));

  test('numbers and other literals keep their spelling', () =>
    expectSent(`query echo {
      echo(value: { big: 123456789012345678901234567890, floats: [1e9, -0.0, 1.50E-7], rest: [ASC, null, true, {}, []] })
    }`));

  test("descriptions and the plugin's directives are removed", () =>
    expectSent(
      `"Echoes." query echo("The text." $text: String @mcpToolVariable(description: "a") @strExpr)
         @mcpTool(title: "Echo") @strExpr { ...Echo }
       "The echo." fragment Echo on Query { echo(text: $text) }`,
      `query echo($text: String @strExpr) @strExpr { ...Echo }
       fragment Echo on Query { echo(text: $text) }`,
    ));

  test('a fragment reached by two paths is sent once', async () => {
    const operations = `
      query echo { ...Left ...Right }
      fragment Left on Query { ...Base }
      fragment Right on Query { ...Base }
      fragment Base on Query { echo }
      query other { ...Other }
      fragment Other on Query { ...Base }
    `;
    const { document } = (await generate({ schema, operations, config: { documentMode } })).tool('Echo');
    const fragments = String(document).match(/(?<=fragment )\w+/g);
    expect(fragments?.sort()).toEqual(['Base', 'Left', 'Right']);
  });
});
