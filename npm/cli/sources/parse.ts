import { relative } from 'node:path';
import { type DocumentNode, GraphQLError, Kind, Lexer, type ParseOptions, parse, Source, TokenKind } from 'graphql';

/** A file of only comments has no definitions. A syntax error names its place. */
export function parseFile(path: string, text: string, options?: ParseOptions): DocumentNode {
  const source = new Source(text, path);
  try {
    const isEmpty = new Lexer(source).advance().kind === TokenKind.EOF;
    return isEmpty ? { kind: Kind.DOCUMENT, definitions: [] } : parse(source, options);
  } catch (cause) {
    const [at] = (cause instanceof GraphQLError && cause.locations) || [];
    const fault = at ? `:${at.line}:${at.column}: ${(cause as Error).message}` : ' is nested too deeply.';
    throw new Error(relative('.', path) + fault, { cause });
  }
}
