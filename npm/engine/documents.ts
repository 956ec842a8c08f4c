// Writes graphql-js's documents as the engine's AST, in the order that crate/src/wasm/wire.rs reads.
import type {
  DirectiveNode,
  DocumentNode,
  FragmentDefinitionNode,
  OperationDefinitionNode,
  SelectionSetNode,
  VariableDefinitionNode,
} from 'graphql';
import { commentAbove, commentAfter } from './comments.js';
import { descriptionId, type Locate, MAX_CROSSING_DEPTH, TYPE_TAGS, writeArguments, writeValue } from './values.js';
import { TAGS, type Wire } from './wire.js';

type Definition = OperationDefinitionNode | FragmentDefinitionNode;

/** The file that a definition is in, and where its nodes are in that file. */
export interface Place {
  file: string;
  locate: Locate;
}

export interface DocumentSource {
  document: DocumentNode;
  /** Its fragments can be spread, but its operations are someone else's. */
  isExternal?: boolean;
  place(definition: Definition): Place;
}

const { OperationType, Selection } = TAGS;
const OPERATION_TAGS = {
  query: OperationType.Query,
  mutation: OperationType.Mutation,
  subscription: OperationType.Subscription,
};
const SELECTION_TAGS = { Field: Selection.Field, FragmentSpread: Selection.Spread, InlineFragment: Selection.Inline };

export function writeDocuments(wire: Wire, sources: DocumentSource[]): void {
  const operations: [OperationDefinitionNode, Place][] = [];
  const fragments: [FragmentDefinitionNode, Place][] = [];
  for (const { document, isExternal, place } of sources) {
    for (const node of document.definitions) {
      if (node.kind === 'FragmentDefinition') fragments.push([node, place(node)]);
      else if (node.kind === 'OperationDefinition' && !isExternal) operations.push([node, place(node)]);
    }
  }

  wire.numbers.push(operations.length);
  for (const [node, place] of operations) {
    const variables = node.variableDefinitions ?? [];
    writeDefinition(wire, node, place);
    wire.numbers.push(OPERATION_TAGS[node.operation], variables.length);
    for (const variable of variables) writeVariable(wire, variable, place.locate);
  }
  wire.numbers.push(fragments.length);
  for (const [node, place] of fragments) {
    writeDefinition(wire, node, place);
    wire.numbers.push(wire.name(node.typeCondition.name.value));
  }
}

function writeDefinition(wire: Wire, node: Definition, { file, locate }: Place): void {
  const name = node.name ? wire.name(node.name.value) : 0;
  wire.numbers.push(wire.name(file), ...locate(node), name, descriptionId(wire, node.description?.value));
  writeComment(wire, commentAbove(node));
  writeDirectives(wire, node.directives, locate, 0);
  writeSelections(wire, node.selectionSet, locate, 0);
}

function writeVariable(wire: Wire, node: VariableDefinitionNode, locate: Locate): void {
  const { numbers } = wire;
  const at = locate(node);
  numbers.push(at[0], at[1], wire.name(node.variable.name.value));
  let { type } = node;
  for (; type.kind !== 'NamedType'; type = type.type) numbers.push(TYPE_TAGS[type.kind]);
  numbers.push(TYPE_TAGS.NamedType, wire.name(type.name.value), node.defaultValue ? 1 : 0);
  if (node.defaultValue) writeValue(wire, node.defaultValue, locate, 0);
  numbers.push(descriptionId(wire, node.description?.value));
  writeComment(wire, commentAbove(node) ?? commentAfter(node));
  writeDirectives(wire, node.directives, locate, 0);
}

function writeComment(wire: Wire, lines: string[] = []): void {
  wire.numbers.push(lines.length);
  for (const line of lines) wire.numbers.push(wire.text(line));
}

function writeSelections(wire: Wire, set: SelectionSetNode, locate: Locate, above: number): void {
  const { numbers } = wire;
  const selections = above > MAX_CROSSING_DEPTH ? [] : set.selections;
  const depth = above + 1;
  numbers.push(selections.length);
  for (const node of selections) {
    const at = locate(node);
    numbers.push(SELECTION_TAGS[node.kind], at[0], at[1]);
    writeDirectives(wire, node.directives, locate, depth);
    if (node.kind === 'FragmentSpread') {
      numbers.push(wire.name(node.name.value));
      continue;
    }
    if (node.selectionSet) writeSelections(wire, node.selectionSet, locate, depth);
    else numbers.push(0);
    if (node.kind === 'InlineFragment') {
      numbers.push(node.typeCondition ? wire.name(node.typeCondition.name.value) : 0);
      continue;
    }
    numbers.push(node.alias ? wire.name(node.alias.value) : 0, wire.name(node.name.value));
    if (node.arguments?.length) writeArguments(wire, node.arguments, locate, depth);
    else numbers.push(0);
  }
}

function writeDirectives(wire: Wire, nodes: readonly DirectiveNode[] | undefined, locate: Locate, depth: number): void {
  wire.numbers.push(nodes?.length ?? 0);
  if (!nodes?.length) return;
  for (const node of nodes) {
    wire.numbers.push(...locate(node), wire.name(node.name.value));
    writeArguments(wire, node.arguments ?? [], locate, depth);
  }
}
