// What a saved schema holds that introspection does not carry.
import {
  type ASTNode,
  type DocumentNode,
  type GraphQLSchema,
  isExecutableDefinitionNode,
  parse,
  specifiedDirectives,
  TokenKind,
  visit,
} from 'graphql';
import { printIntrospected } from '../schema.js';

const IN_OPERATIONS = /^(QUERY|MUTATION|SUBSCRIPTION|FIELD|FRAGMENT_\w+|INLINE_FRAGMENT|VARIABLE_DEFINITION)$/;

/** Only a server that follows a later edition of the spec tells of these. */
const LATER = ['@oneOf', '@specifiedBy', '@deprecated on inputs'];

/** Comments before the first definition are not among them, since they can be kept. */
export function lossesOf(saved: DocumentNode, live: GraphQLSchema): string[] {
  const [had, has] = [partsOf(saved), partsOf(parse(printIntrospected(live), { noLocation: true }))];
  const told = new Set([...has.values()].flat());
  const losses = [...had].flatMap(([coordinate, marks]) =>
    marks.filter((mark) => (LATER.includes(mark) ? has.has(coordinate) && !told.has(mark) : mark !== '@deprecated')),
  );
  for (const node of saved.definitions) {
    if (isExecutableDefinitionNode(node)) losses.push('operations');
    // It may be the client's own, as `@client` is.
    if (node.kind !== 'DirectiveDefinition' || !node.locations.some(({ value }) => IN_OPERATIONS.test(value))) continue;
    const name = node.name.value;
    if (!live.getDirective(name) && !specifiedDirectives.some((it) => it.name === name))
      losses.push(`the definition of @${name}`);
  }
  for (let token = saved.definitions[0]?.loc?.startToken ?? null; token; token = token.next)
    if (token.kind === TokenKind.COMMENT) losses.push('comments');
  return [...new Set(losses)];
}

/** The directives that are applied to each part of a schema. */
function partsOf(document: DocumentNode): Map<string, string[]> {
  const parts = new Map<string, string[]>();
  visit(document, {
    enter(node, _key, _parent, _path, ancestors) {
      if (isExecutableDefinitionNode(node)) return false;
      if (!('directives' in node)) return undefined;
      const names = ([...ancestors, node] as ASTNode[]).flatMap((it) => ('name' in it && it.name?.value) || []);
      const marks = (node.directives ?? []).map(({ name: { value } }) =>
        value === 'deprecated' && node.kind === 'InputValueDefinition' ? '@deprecated on inputs' : `@${value}`,
      );
      parts.set(names.join('.'), [...(parts.get(names.join('.')) ?? []), ...marks]);
      return undefined;
    },
  });
  return parts;
}
