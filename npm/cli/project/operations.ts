import type { OperationDefinitionNode } from 'graphql';
import type { DocumentFile } from '../../codegen/index.js';

export interface ExistingOperation extends OperationDefinitionNode {
  file: string;
}

export function operationsOf({ document, location: file = '' }: DocumentFile): ExistingOperation[] {
  return (document?.definitions ?? []).flatMap((node) =>
    node.kind === 'OperationDefinition' ? { ...node, file } : [],
  );
}
