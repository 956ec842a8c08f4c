import { describe, expect, test } from 'vitest';
import { generate, type Input, OUTPUT } from '../support/codegen.js';
import { mentioning } from '../support/diagnostics.js';
import { advertised } from '../support/mcp.js';
import { typeCheck } from '../support/type-check.js';
import { hostileTexts } from './hostile-texts.js';

const schema = `
  "A way to print."
  enum Format { "Ink on pages." PAPER, "Read aloud." AUDIO, TAPE @deprecated(reason: "Nobody owns a player.") }
  "Narrows a search."
  input Filter { "Part of the title." title: String, format: Format, "Books a page." size: Int! = 25 }
  type Book { "The title on the cover." title: String! }
  type Query {
    "From the field."
    books("From the argument." text: String, filter: Filter): [Book!]!
    count: Int
  }
`;

async function listFind(operations: string, config: Input['config'] = {}) {
  return advertised((await generate({ schema, operations, config })).tool('Find'));
}

describe("a tool's description", () => {
  const directive = '@mcpTool(description: "From the directive.")';
  const body = '{ books { title } }';

  test.each([
    ['the config', `"Own." query find ${directive} ${body}`, { find: { description: 'From the config.' } }],
    ['the directive', `"Own." query find ${directive} ${body}`, {}],
    ['the operation', `# A comment.\n"From the operation." query find ${body}`, {}],
    ['the comment', `# From the comment.\nquery find ${body}`, {}],
  ])('comes from %s when nothing outranks it', async (source, operations, tools) => {
    expect((await listFind(operations, { tools })).description).toBe(`From ${source}.`);
  });

  test('takes every line of a comment', async () => {
    const { description } = await listFind(`# First line.\n# Second line.\nquery find ${body}`);
    expect(description).toMatch(/^First line\.\s+Second line\.$/);
  });

  test('is not the comment that ends the line before', async () => {
    const { description } = await listFind(`query other { count } # About the other.\nquery find ${body}`);
    expect(description).toBe('From the field.\nReturns books: a list of Book (title).');
  });

  test('is named in a warning when it is missing', async () => {
    const { warnings, tool } = await generate({ schema, operations: `query bare { count } query find ${body}` });
    expect(tool('Bare').config.description).toBe('Reads count.\nReturns count: Int.');
    expect(mentioning(warnings, /\bbare\b/i)).toHaveLength(1);
    expect(mentioning(warnings, /\bFind\b/)).toEqual([]);
  });

  test('is named in a warning when another tool has the same one', async () => {
    const operations = `query findOld ${body} query findNew ${body} "Its own." query findRare ${body}`;
    const { warnings } = await generate({ schema, operations });
    expect(mentioning(mentioning(warnings, /findOld/i), /findNew/i)).toHaveLength(1);
    expect(mentioning(warnings, /findRare/i)).toEqual([]);
  });
});

describe("a variable's description", () => {
  const directive = '@mcpToolVariable(description: "From the directive.")';
  const configured = { find: { variables: { text: { description: 'From the config.' } } } };

  test.each([
    ['the config', `"Own." $text: String ${directive}`, configured],
    ['the directive', `"Own." $text: String ${directive}`, {}],
    ['the variable', '# A comment.\n"From the variable." $text: String', {}],
    ['the comment', '# From the comment.\n$text: String', {}],
    ['the argument', '$text: String', {}],
  ])('comes from %s when nothing outranks it', async (source, variable, tools) => {
    const { inputSchema } = await listFind(`query find(\n${variable}\n) { books(text: $text) { title } }`, { tools });
    expect(inputSchema.properties?.text?.description).toBe(`From ${source}.`);
  });

  test('comes from an argument inside a fragment, whatever the variable is called', async () => {
    const { inputSchema } = await listFind(`
      query find($words: String) { ...Books }
      fragment Books on Query { books(text: $words) { title } }
    `);
    expect(inputSchema.properties?.words?.description).toBe('From the argument.');
  });

  test('shows the default', async () => {
    const { inputSchema } = await listFind(`
      query find($text: String = "dune", $filter: Filter = { format: AUDIO }) {
        books(text: $text, filter: $filter) { title }
      }
    `);
    expect(inputSchema.properties?.text?.description).toMatch(/From the argument\..*dune/s);
    expect(inputSchema.properties?.filter?.description).toMatch(/format.*AUDIO/s);
    expect(inputSchema).toHaveProperty(
      'properties.filter.anyOf.0.properties.size.description',
      expect.stringMatching(/Books a page\..*25/s),
    );
  });
});

describe("the schema's descriptions", () => {
  const operations = 'query find($filter: Filter) { books(filter: $filter) { title } }';

  test.each(['Narrows a search.', 'Part of the title.', 'A way to print.', 'Ink on pages.', 'Nobody owns a player.'])(
    'reach the model: %s',
    async (text) => {
      expect(JSON.stringify((await listFind(operations)).inputSchema)).toContain(text);
    },
  );

  test.each([
    ['Filter', 'Narrows a search.'],
    ['Format', 'A way to print.'],
    ['Filter.title', 'Part of the title.'],
    ['Format.PAPER', 'Ink on pages.'],
  ])('give way to the descriptions option at %s', async (key, original) => {
    const { inputSchema } = await listFind(operations, { descriptions: { [key]: 'Reworded.' } });
    const text = JSON.stringify(inputSchema);
    expect(text).toContain('Reworded.');
    expect(text).not.toContain(original);
    expect(text).toContain('Read aloud.');
  });
});

test('hostile text reaches the model exactly, from a module that compiles', async () => {
  const each = (write: (index: number, literal: string) => string) =>
    hostileTexts.map((text, index) => write(index, JSON.stringify(text))).join('\n');
  const { tool, project, source } = await generate({
    schema: `
      enum Kind { ${each((index, text) => `${text} K${index} @deprecated(reason: ${text})`)} }
      input Filter { ${each((index, text) => `${text} field${index}: String`)} }
      type Query { ${each((index, text) => `${text} field${index}(a: Filter, b: String): Kind`)} }
    `,
    operations: each(
      (index, text) => `query find${index}($a: Filter, $b: String = ${text})
        @mcpTool(title: ${text}, meta: { note: ${text} }) { field${index}(a: $a, b: $b) }`,
    ),
  });

  for (const [index, text] of hostileTexts.entries()) {
    const { title, description, _meta, inputSchema } = await advertised(tool(`Find${index}`));
    expect({ title, description, _meta }).toEqual({
      title: text,
      description: `${text}\nReturns field${index}: Kind.`,
      _meta: { note: text },
    });
    expect(inputSchema).toHaveProperty(`properties.a.anyOf.0.properties.field${index}.description`, text);
  }
  // Only comments keep the joiners of an emoji.
  expect(source).toMatch(/\/\*\* Москва.* 👩‍👩‍👧/u);
  expect(source.replaceAll(/\* .*👩‍👩‍👧/gu, '')).not.toMatch(/\p{Default_Ignorable_Code_Point}/u);
  expect(typeCheck([project.path(OUTPUT)])).toEqual([]);
});

test('a description of half a megabyte arrives whole', async () => {
  const long = 'é東👩 '.repeat(50_000).trim();
  const { tool } = await generate({ schema: `type Query { "${long}" find: Int }`, operations: 'query find { find }' });
  expect(tool('Find').config.description).toBe(`${long}\nReturns find: Int.`);
});
