import type { Finding } from 'graphql-codegen-mcp';
import type { Input } from '../support/codegen.js';

const numbered = (count: number, text: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => text(index)).join('\n');

const schema = `
  scalar Money
  input Wide { ${numbered(400, (index) => `field${index}: String`)} }
  input Tree { children: [Tree!] }
  type Book { title: String, isbn: String @deprecated(reason: "Use ids"), price: Money }
  type Problem { message: String! }
  type Saved { id: ID!, userErrors: [Problem!]! }
  type Query { book(where: Wide, tree: Tree, price: Money): Book }
  type TouchPayload { clientMutationId: String, saved: Saved }
  union Opened = Saved | Book
  type Mutation { save: Saved, touch: TouchPayload, open: Opened }
`;

export const CLEAN: Input = { schema, operations: '# A title\nquery title { book { title } }' };

const flawed = (operations: string, mentions: string, config: Input['config'] = {}) => ({
  input: { schema, operations, config: { skipDocumentsValidation: true, ...config } },
  mentions,
});

/** For each finding, a project that has it, and words of its message. */
export const FLAWED: Record<Finding, { input: Input; mentions: string }> = {
  'no-description': flawed('query bare { book { title } }', 'Bare'),
  'same-description': flawed(
    '# Same\nquery a { book { title } }\n# Same\nquery b { book { title } }',
    'same description',
  ),
  'unmapped-scalar': flawed('# Price\nquery price { book { price } }', 'Money'),
  'deprecated-field': flawed('# Old\nquery old { book { ...Old } } fragment Old on Book { isbn }', 'book.isbn'),
  'cut-input': flawed('# Find\nquery find($where: Wide) { book(where: $where) { title } }', 'Find'),
  'too-many-tools': flawed(
    numbered(81, (index) => `# Tool ${index}\nquery q${index} { book { title } }`),
    'Cursor (80)',
  ),
  'unwatched-errors': flawed('# Save\nmutation save { save { userErrors { message } } }', 'userErrors'),
  'unwatched-member': flawed('# Open\nmutation open { open { ... on Saved { id } } }', 'open.Book'),
  'no-evidence': flawed('# Touch\nmutation touch { touch { clientMutationId } }', 'touch'),
  'profile-loss': flawed('# Walk\nquery walk($tree: Tree) { book(tree: $tree) { title } }', 'Walk', {
    clientProfile: 'gemini',
  }),
  'skipped-tool': flawed(
    `${CLEAN.operations}\n# Pay\nquery pay($price: Money!) { book(price: $price) { title } }`,
    'Money',
    {
      scalarSchemas: { Money: false },
    },
  ),
  'unused-variable': flawed('# Idle\nquery idle($spare: String) { book { title } }', '$spare'),
  'unknown-directive': flawed('# Cached\nquery cached { book @cached { title } }', '@cached'),
};
