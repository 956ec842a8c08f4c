// The document transform, which keeps our directives out of what other outputs write for the app's own client.
import { type DirectiveNode, type DocumentNode, visit } from 'graphql';
import type { DocumentFile } from '../codegen/index.js';
import { isExecutableLocation } from '../engine/index.js';

export interface TransformedFile extends DocumentFile {
  /** Left by the transform, so that the plugin can share an output with it. */
  mcpTransform?: { before: DocumentNode; after: DocumentNode };
}

const OUR_DIRECTIVES = ['mcpTool', 'mcpToolVariable', 'mcpHeader', 'mcpDescription', 'mcpFile', 'mcpPrivate'];

/** `declared` are the schema's directives for operations. crate/src/prepare/private.rs judges `@private` alike. */
export function ourDirectives(declared: readonly string[]): readonly string[] {
  const isTheApis = declared.includes('private') && !declared.includes('mcpTool');
  return isTheApis ? OUR_DIRECTIVES : [...OUR_DIRECTIVES, 'private'];
}

/** It leaves each file's `rawSDL`, by which the client preset's `graphql()` finds a document. */
export function removeMcpDirectives<File extends DocumentFile>({
  documents,
  schema,
}: {
  documents: File[];
  schema?: DocumentNode;
}): File[] {
  const declared = (schema?.definitions ?? []).flatMap((it) =>
    it.kind === 'DirectiveDefinition' && it.locations.some(({ value }) => isExecutableLocation(value))
      ? it.name.value
      : [],
  );
  const ours = ourDirectives(declared);
  return documents.map((file) => {
    const before = file.document;
    const after = before && visit(before, { Directive: ({ name }) => (ours.includes(name.value) ? null : undefined) });
    return after === before ? file : { ...file, document: after, mcpTransform: { before, after } };
  });
}

/** A file's document with our directives. Without them, a variable that is bound to a claim would be the model's. */
export function markedDocument({ document, mcpTransform }: TransformedFile): DocumentNode | undefined {
  if (!mcpTransform) return document;
  if (mcpTransform.after === document) return mcpTransform.before;
  throw new Error(
    "graphql-codegen-mcp: error: another transform ran after the plugin's directives were removed\n" +
      "  help: list graphql-codegen-mcp last in this output's `documentTransforms`",
  );
}

/** The names of our directives in a file. */
export function directivesOf(file: DocumentFile, ours: readonly string[]): string[] {
  const document = markedDocument(file);
  const found: DirectiveNode[] = [];
  if (document) visit(document, { Directive: (directive) => void found.push(directive) });
  return found.map(({ name }) => name.value).filter((name) => ours.includes(name));
}
