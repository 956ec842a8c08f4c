import { buildSchema, parse, validate } from 'graphql';
import { type RootFieldTool, type ToolsFromSchemaOptions, toolsFromSchema } from 'graphql-codegen-mcp/explore';
import { describe, expect, test } from 'vitest';
import { generate } from '../support/codegen.js';
import { prepared } from '../support/internals.js';
import { librarySdl } from './root-library.js';

function load(sdl: string, options: ToolsFromSchemaOptions = {}) {
  const notices: string[] = [];
  const tools = toolsFromSchema(sdl, { ...options, onNotice: (notice) => notices.push(notice) });
  const tool = (name: string) => tools.find((it) => it.name === name) as RootFieldTool;
  /** The root field's selection set on one line, once graphql-js has accepted the operation. */
  function selection(name: string, fields?: string[]): string {
    const { text } = prepared(tool(name), { fields });
    expect(validate(buildSchema(sdl), parse(text))).toEqual([]);
    return text.replace(/\s+/g, ' ').replace(/^[^{]*\{[^{]*\{ | \} \}$/g, '');
  }
  return { tools, tool, selection, notices, names: tools.map(({ name }) => name) };
}

const library = load(librarySdl);
const BOOK = 'id title rating copies';

describe('tools', () => {
  test('are named like generated ones, and what is skipped is told', () => {
    expect(library.names).toEqual(['Book', 'Books', 'Report', 'Works', 'Count', 'Relay', 'BookMutation']);
    expect(library.tool('Works').rootField).toEqual({ operationType: 'query', name: 'works', type: '[Work!]!' });
    for (const told of [/mutation type.*`Query.admin`/, /file.*`Mutation.scan`/, /subscriptions/, /unmapped.*`Day`/]) {
      expect(library.notices).toContainEqual(expect.stringMatching(told));
    }
  });

  test('have distinct names that depend on neither order nor patterns', () => {
    const sdl = `type Query { userId: ID, userID: ID, a: ID, ${'x'.repeat(70)}: ID } type Mutation { a: ID, aMutation: ID }`;
    const long = expect.stringMatching(/^Xx{54}_[0-9a-f]{8}$/);
    expect(load(sdl).names).toEqual(['UserId_2', 'UserId', 'A', long, 'AMutation_2', 'AMutation']);
    expect(load(sdl, { include: ['userId', 'Mutation.a'] }).names).toEqual(['UserId_2', 'AMutation_2']);
  });

  test('are chosen by patterns', () => {
    expect(load(librarySdl, { include: ['Bo*', '*o*t'], exclude: ['Mutation.*', 'books'] }).names).toEqual([
      'Book',
      'Report',
      'Count',
    ]);
    expect(load(librarySdl, { exclude: ['Boks'] }).notices.join()).toMatch(/matches `Boks`.*`Books`/s);
    expect(load(librarySdl, { include: [] }).notices.join()).toMatch('there are no tools');
  });

  test.each([
    [{ include: 'Book' }, 'list of patterns'],
    [{ scalarSchemas: { Day: 'z.string()' } }, 'take a JSON Schema'],
    [{ inputSchemaBudget: 1 }, 'from 512 up'],
  ])('refuse the option %j at once', (options, message) => {
    expect(() => load(librarySdl, options as never)).toThrow(message);
  });

  test('describe their paths', () => {
    expect(library.tool('Report').config.description).toContain(
      '`_fields`: id metadata{source raw} results[]{id title ',
    );
    expect(library.tool('Book').config.description).toMatch(/^Finds a book\n\nPaths/);
    expect(library.tool('Book').config.description).not.toMatch(/isbn|excerpt|admin/);
    expect(library.tool('Count').inputJsonSchema.properties).toEqual({});
  });

  test.each(['errors: [Failure!]!', 'userErrors: [Failure!]', 'errors: [String!]!', 'error: Failure'])(
    "ask for a payload's `%s`, although the default leaves it out",
    (field) => {
      const types = `type Failure { message: String } type Payload { id: ID, ${field} } type Last { id: ID, ${field} }`;
      const { selection } = load(`${types} type Query { last: Last } type Mutation { save: Payload }`);
      const [name] = field.split(':');
      expect(selection('Save')).toBe(`id _mcp_${name}: ${name}${field.includes('Failure') ? ' { message }' : ''}`);
      expect(selection('Last')).toBe('id');
    },
  );

  test('show defaults in the form that they take', () => {
    const { tool } = load(`
      input Filter { tags: [String] = "new", id: ID }
      type Query { find(ids: [ID!] = 1, grid: [[Int]] = [1, null], where: [Filter] = { tags: "a", id: 2 }): Int }
    `);
    const listed = JSON.stringify(tool('Find').inputJsonSchema);
    for (const shown of ['["1"]', '[[1], null]', '[{ tags: ["a"], id: "2" }]', '["new"]']) {
      expect(listed).toContain(JSON.stringify(`Default: ${shown}`));
    }
  });

  test('have documents that the plugin takes as they are, and names alike', async () => {
    const operations = Object.fromEntries(library.tools.map((it) => [`${it.name}.graphql`, String(it.document)]));
    const { source } = await generate({ schema: librarySdl, operations });
    for (const { name } of library.tools) {
      // A page size has its default written out, so only the first line may differ.
      expect(source).toContain(prepared(library.tool(name), {}).text.replace(/.*/, ''));
      expect(source).toMatch(new RegExp(`toolName: ['"]${name}['"]`));
    }
  });
});

describe('the default selection', () => {
  test.each([
    ['Book', BOOK],
    ['Books', `totalCount edges { node { ${BOOK} } } pageInfo { endCursor hasNextPage }`],
    ['Report', 'id'],
    ['Relay', 'count'],
    ['BookMutation', 'book { id title } _mcp_errors: errors { message }'],
    ['Works', `__typename ... on Book { ${BOOK} } ... on Film { id title_Film: title }`],
  ])('of %s', (name, expected) => {
    expect(library.selection(name)).toBe(expected);
  });

  test.each([
    ['elems: [Row!]!, count: Int!', 'count elems { id }'],
    ['affected_rows: Int!, returning: [Row!]!', 'affected_rows returning { id }'],
    ['rowsFound: [Row], nextCursor: String', 'nextCursor rowsFound { id }'],
    ['name: String, friends: [Row]', 'name'],
  ])('of { %s }', (fields, expected) => {
    const sdl = `type Query { it: It } type It { ${fields} } type Row { id: ID, it: It }`;
    expect(load(sdl).selection('It')).toBe(expected);
  });

  test('keeps identifiers and names first, and 16 in all', () => {
    const many = Array.from({ length: 30 }, (_, index) => `f${index}`);
    const { selection } = load(`type Query { it: It } type It { ${many.join(': Int ')}: Int name: String id: ID }`);
    expect(selection('It').split(' ')).toEqual(['id', 'name', ...many.slice(0, 14)]);
  });
});

describe('paths', () => {
  test.each([
    ['Books', ['edges[].node.id', 'totalCount', 'edges.node.title'], 'edges { node { id title } } totalCount'],
    ['Book', ['author', 'metadata.*', 'isbn', 'tags[]'], 'author { id name } metadata { source } isbn tags'],
    ['Relay', ['relay.books.totalCount'], 'relay { books { totalCount } }'],
    ['Works', ['Film.title'], '__typename ... on Film { title }'],
    [
      'Works',
      ['author.name'],
      '__typename ... on Book { author { name } } ... on Film { author { name_Studio: name } }',
    ],
  ])('of %s: %j', (name, fields, expected) => {
    expect(library.selection(name, fields)).toBe(expected);
  });

  test('keep an alias apart from a field of that name, and a member from its interface', () => {
    const { selection } = load(`
      type Query { it: It } interface It { x: ID, self: It }
      type A implements It { x: ID!, self: A!, self_A: Int } type B implements It { x: ID, self: It }`);
    expect(selection('It', ['x', 'A.x', 'self.x', 'A.self.x', 'A.self_A'])).toBe(
      '__typename x self { x } ... on A { self_A_: self { x } self_A }',
    );
  });

  test('name an alias after the member that has it', () => {
    const { selection } = load(`
      type Query { it: It } union It = App | Organization | Repository | User
      type App { name: String! } type Repository { name: String! }
      type Organization { name: String } type User { name: String }`);
    expect(selection('It', ['name']).split(' ... on ')).toEqual([
      '__typename',
      'App { name }',
      'Organization { name_Organization: name }',
      'Repository { name }',
      'User { name_User: name }',
    ]);
  });

  const deep = (levels: number): string => `${'relay.'.repeat(levels - 1)}count`;

  test.each([
    ['Book', ['titel'], 'nearest paths are `title`'],
    ['Books', ['title'], 'nearest paths are `edges[].node.title`'],
    ['Book', ['metadata.zzz'], 'its fields are: source raw'],
    ['Book', ['excerpt'], 'needs arguments'],
    ['Book', ['admin.scan'], 'leads to mutations'],
    ['Book', ['title.length'], 'no fields'],
    ['Relay', ['__schema.types'], 'has no field `__schema`'],
    ['Relay', [deep(9)], 'limit of 8'],
    ['Book', ['id } count { id'], 'names joined by dots'],
    ['Book', ['\ud800'], 'names joined by dots'],
    ['Book', [''], 'names joined by dots'],
    ['Book', ['a'.repeat(501)], 'at most 500 characters'],
    ['Book', Array(201).fill('id'), 'at most 200 paths'],
    ['Book', 'id', 'expected array, received string'],
  ])('of %s are refused: %#', (name, fields, message) => {
    expect(() => prepared(library.tool(name), { fields })).toThrow(message);
  });

  test('may have braces and the root field, as those of `projection` do', () => {
    expect(library.selection('Book', ['book{title, author{id name}}', 'tags[*]'])).toBe(
      'title author { id name } tags',
    );
    expect(() => prepared(library.tool('Book'), { fields: ['author{id name}', 'titel'] })).toThrow('fields.1:');
  });

  test('may be 8 deep', () => {
    expect(library.selection('Relay', [deep(8)])).toContain('count');
  });

  test('cannot multiply through the members of a union', () => {
    const members = Array.from({ length: 30 }, (_, index) => `M${index}`);
    const types = members.map((name) => `type ${name} { id: ID, next: Any }`).join('\n');
    const { tool } = load(`type Query { any: Any } union Any = ${members.join(' | ')} ${types}`);
    for (const end of ['id', 'absent']) {
      expect(() => prepared(tool('Any'), { fields: ['next.'.repeat(7) + end] })).toThrow('more than 5000 fields');
    }
  });
});

describe('a default selection with secrets', () => {
  const text = (names: string) => names.replace(/\w+/g, '$&: String');

  test.each([
    ['User', 'token apiKey resetPasswordToken password_hash hash salt CLIENT_SECRET accesstoken privateKeyPem'],
    ['User', 'encrypted_password otpSecret apiKeyIndex refreshJWT recoveryCode'],
    ['ApiKey', 'key'],
    ['PersonalAccessToken', 'value hash'],
  ])('in a %s leaves out %s, which a path can name', (type, names) => {
    const { selection } = load(`type ${type} { id: ID, ${text(names)} } type Query { one: ${type} }`);
    expect(selection('One')).toBe('id');
    expect(selection('One', names.split(' '))).toBe(names);
  });

  test.each([
    text('nextPageToken continuation_token key hash publicKey sortKey tokenType passwordChangedAt secretName value'),
    'tokenCount: Int, hasPassword: Boolean, isSecret: Boolean, pricePerToken: Float, salt: Float, credential: Kind',
  ])('keeps what only looks like a secret: %s', (fields) => {
    const { selection } = load(`enum Kind { A } type Issue { ${fields} } type Query { one: Issue }`);
    expect(selection('One').split(' ').sort()).toEqual(fields.match(/\w+(?=:)/g)?.sort());
  });

  test("leaves secrets out of a page's records and a union's members", () => {
    const { selection } = load(`
      type User { id: ID, token: String } type Bot { id: ID, secret: ID } union Actor = User | Bot
      type Users { items: [User], nextToken: String } type Query { users: Users, actor: Actor }`);
    expect(selection('Users')).toBe('nextToken items { id }');
    expect(selection('Actor')).toBe('__typename ... on Bot { id } ... on User { id }');
  });
});
