// One operation out of a document, with the fragments that it reaches.
import {
  type DocumentNode,
  type FragmentDefinitionNode,
  GraphQLError,
  type GraphQLSchema,
  getOperationAST,
  Kind,
  type NameNode,
  type OperationDefinitionNode,
  print,
  TypeInfo,
  ValidationContext,
  visit,
} from 'graphql';

export interface ChosenOperation {
  operation: OperationDefinitionNode;
  /** In the order in which they are reached. */
  fragments: ReadonlyMap<string, FragmentDefinitionNode>;
  /** Those and nothing else. */
  document: DocumentNode;
}

export function chooseOperation(schema: GraphQLSchema, whole: DocumentNode, name?: string): ChosenOperation {
  const operation = getOperationAST(whole, name);
  if (!operation) throw new GraphQLError(whyNoneIsChosen(whole));

  const context = new ValidationContext(schema, whole, new TypeInfo(schema), () => {});
  const reached = context.getRecursivelyReferencedFragments(operation);
  const fragments = new Map(reached.map((fragment) => [fragment.name.value, fragment]));
  return { operation, fragments, document: { kind: Kind.DOCUMENT, definitions: [operation, ...reached] } };
}

function whyNoneIsChosen({ definitions }: DocumentNode): string {
  const operations = definitions.filter((node) => node.kind === Kind.OPERATION_DEFINITION);
  if (operations.length === 0) return 'The document has no operation. Write a query or a mutation.';
  const names = operations.flatMap(({ name }) => name?.value ?? []);
  if (names.length === 0) return 'The operation has no name, so leave operationName out.';
  return `Set operationName to the operation to run, one of: ${names.join(', ')}.`;
}

/** Without comments and descriptions, which older servers cannot parse. */
export function printOperation(
  { document, fragments }: ChosenOperation,
  operationName: string,
  fragmentName: (name: string, position: number) => string = (name) => name,
): string {
  const renamed = new Map(Array.from(fragments.keys(), (name, position) => [name, fragmentName(name, position)]));
  const renamedFragment = ({ value }: NameNode): NameNode => nameNode(renamed.get(value) as string);
  return print(
    visit(document, {
      OperationDefinition: { leave: (node) => ({ ...node, description: undefined, name: nameNode(operationName) }) },
      VariableDefinition: { leave: (node) => ({ ...node, description: undefined }) },
      FragmentDefinition: { leave: (node) => ({ ...node, description: undefined, name: renamedFragment(node.name) }) },
      FragmentSpread: { leave: (node) => ({ ...node, name: renamedFragment(node.name) }) },
    }),
  );
}

function nameNode(value: string): NameNode {
  return { kind: Kind.NAME, value };
}
