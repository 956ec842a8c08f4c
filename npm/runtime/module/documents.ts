import { once, type ScopeChoice } from '../../support/index.js';
import type { Binding, Omission, Operation, OperationType, Page, VerdictRules } from '../operation/index.js';
import type { FragmentDocument, ObjectSchema, TypedDocumentNode, TypedDocumentString } from './types.js';
import { read, type Source, shapeOf } from './vocabulary.js';

interface DocumentSource {
  name: string;
  text: string;
  /** Gives those that it spreads itself. */
  fragments?: () => void;
  /** The definition as graphql-js's AST, under `documentMode: documentNode`. */
  node?: () => void;
}

/** What a module and a manifest write alike. */
export interface OperationSettings {
  type: OperationType;
  name: string;
  toolName: string;
  scopes?: ScopeChoice[];
  rules?: VerdictRules;
  omissions?: Omission[];
  defaults?: Operation['defaults'];
}

interface OperationSource extends DocumentSource, OperationSettings {
  /** A path alone is that of a plain Relay connection. */
  pages?: (Page | string[])[];
  /** Gives the `Binding`s, each with a `schema` for its shape. */
  bindings?: Source;
}

const sources = new WeakMap<FragmentDocument, DocumentSource>();

/** The source, then the fragments that it reaches in order of name. */
function withFragments(source: DocumentSource): DocumentSource[] {
  const spreadsOf = ({ fragments }: DocumentSource): DocumentSource[] =>
    ((fragments?.() ?? []) as FragmentDocument[]).map((spread) => sources.get(spread) as DocumentSource);
  const reached = new Set(spreadsOf(source));
  for (const fragment of reached) for (const spread of spreadsOf(fragment)) reached.add(spread);
  return [source, ...[...reached].sort((a, b) => (a.name < b.name ? -1 : 1))];
}

/** A node, or what acts as a `String` object. Either joins its parts on first use. */
function documentOf(source: DocumentSource): FragmentDocument {
  const parts = once(() => withFragments(source));
  const text = { value: once(() => Array.from(parts(), ({ text }) => text).join('\n\n')) };
  if (!source.node) {
    const length = { get: () => text.value().length };
    return Object.create(String.prototype, { length, toString: text, valueOf: text, toJSON: text });
  }
  // Only what graphql-js expects is enumerable, so that clients can copy and compare it.
  const definitions = { get: once(() => parts().map(({ node }) => node?.())), enumerable: true };
  return Object.defineProperties({ kind: 'Document' }, { definitions, toString: text });
}

export function createOperation(
  { type, name, toolName, scopes = [], rules = {}, omissions, defaults }: OperationSettings,
  parts: Pick<Operation, 'variables' | 'result' | 'pages'> & { bindings(): Binding[]; text(): string },
): Operation {
  const [bindings, text] = [once(parts.bindings), once(parts.text)];
  return {
    type,
    name,
    toolName,
    scopes,
    rules,
    omissions,
    defaults,
    ...parts,
    get bindings() {
      return bindings();
    },
    get text() {
      return text();
    },
  };
}

export function fragment(source: DocumentSource): FragmentDocument {
  const built = documentOf(source);
  sources.set(built, source);
  return built;
}

export function document<TResult, TVariables>(
  variables: ObjectSchema<TVariables>,
  result: ObjectSchema<TResult>,
  source: OperationSource,
): TypedDocumentString<TResult, TVariables> {
  const built = documentOf(source);
  const operation = createOperation(source, {
    variables: shapeOf(variables),
    result: shapeOf(result),
    pages: source.pages?.map((page) => (Array.isArray(page) ? relayConnection(page) : page)) ?? [],
    bindings: () => (source.bindings ? readBindings(source.bindings) : []),
    text: built.toString,
  });
  return Object.defineProperty(built, 'operation', { value: operation }) as TypedDocumentString<TResult, TVariables>;
}

/** Only its type differs, since the source says which form a document has. */
export const documentNode = document as unknown as <TResult, TVariables>(
  ...args: Parameters<typeof document<TResult, TVariables>>
) => TypedDocumentNode<TResult, TVariables>;

function readBindings(source: Source): Binding[] {
  const written = read(source) as (Omit<Binding, 'shape'> & { schema: object })[];
  return written.map(({ schema, ...binding }) => ({ ...binding, shape: shapeOf(schema) }));
}

function relayConnection(at: string[]): Page {
  const [first, last, after, before] = [['first'], ['last'], ['after'], ['before']];
  return { at, sizes: [first, last], last, before, cursors: [after, before], markers: [[...at, 'pageInfo']] };
}
