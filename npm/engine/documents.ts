// Lowers graphql-js's documents to the engine's AST, crate/src/ast.rs. Empty lists are left out.
import type {
  DirectiveNode,
  DocumentNode,
  FragmentDefinitionNode,
  OperationDefinitionNode,
  SelectionNode,
  SelectionSetNode,
  VariableDefinitionNode,
} from 'graphql';
import { commentAbove, commentAfter } from './comments.js';
import { cleanDescription, type Locate, lowerArgument, lowerValue, MAX_CROSSING_DEPTH, printType } from './values.js';

type Definition = OperationDefinitionNode | FragmentDefinitionNode;

export interface DocumentSource {
  document: DocumentNode;
  /** Its fragments can be spread, but its operations are someone else's. */
  isExternal?: boolean;
  /** The file that a definition is in, and where its nodes are in that file. */
  place(definition: Definition): { file: string; locate: Locate };
}

/** Gives JSON. Each definition is written at once, so that the collector never has to move its objects. */
export function lowerDocuments(sources: DocumentSource[]): string {
  const operations: string[] = [];
  const fragments: string[] = [];
  for (const { document, isExternal, place } of sources) {
    for (const node of document.definitions) {
      if (node.kind === 'FragmentDefinition') {
        fragments.push(JSON.stringify({ on: node.typeCondition.name.value, ...lowerDefinition(node, place(node)) }));
      } else if (node.kind === 'OperationDefinition' && !isExternal) {
        const where = place(node);
        const variables = lowerEach(node.variableDefinitions, (variable) => lowerVariable(variable, where.locate));
        operations.push(JSON.stringify({ type: node.operation, variables, ...lowerDefinition(node, where) }));
      }
    }
  }
  return `{"operations":[${operations}],"fragments":[${fragments}]}`;
}

function lowerDefinition(node: Definition, { file, locate }: { file: string; locate: Locate }): object {
  return {
    file,
    at: locate(node),
    name: node.name?.value,
    description: cleanDescription(node.description),
    comment: commentAbove(node),
    directives: lowerDirectives(node.directives, locate, 0),
    selections: lowerSelections(node.selectionSet, locate, 0),
  };
}

function lowerVariable(node: VariableDefinitionNode, locate: Locate): object {
  return {
    at: locate(node),
    name: node.variable.name.value,
    type: printType(node.type),
    default: node.defaultValue && lowerValue(node.defaultValue, locate, 0),
    description: cleanDescription(node.description),
    comment: commentAbove(node) ?? commentAfter(node),
    directives: lowerDirectives(node.directives, locate, 0),
  };
}

function lowerSelections({ selections }: SelectionSetNode, locate: Locate, depth: number): object[] {
  return depth > MAX_CROSSING_DEPTH ? [] : selections.map((node) => lowerSelection(node, locate, depth + 1));
}

function lowerSelection(node: SelectionNode, locate: Locate, depth: number): object {
  const at = locate(node);
  const directives = lowerDirectives(node.directives, locate, depth);
  if (node.kind === 'FragmentSpread') return { spread: { at, name: node.name.value, directives } };

  const selections = node.selectionSet && lowerSelections(node.selectionSet, locate, depth);
  if (node.kind === 'InlineFragment')
    return { inline: { at, on: node.typeCondition?.name.value, directives, selections } };

  const lowered = lowerEach(node.arguments, (argument) => lowerArgument(argument, locate, depth));
  // Most fields are only a name. Serde reads a struct from a list of its first fields too, which is less text.
  if (!lowered && !directives && !selections) return { field: [at, node.alias?.value, node.name.value] };
  return { field: { at, alias: node.alias?.value, name: node.name.value, arguments: lowered, directives, selections } };
}

function lowerDirectives(
  nodes: readonly DirectiveNode[] | undefined,
  locate: Locate,
  depth: number,
): object[] | undefined {
  return lowerEach(nodes, (node) => ({
    at: locate(node),
    name: node.name.value,
    arguments: lowerEach(node.arguments, (argument) => lowerArgument(argument, locate, depth)),
  }));
}

function lowerEach<Node>(nodes: readonly Node[] | undefined, lower: (node: Node) => object): object[] | undefined {
  return nodes?.length ? nodes.map(lower) : undefined;
}
