import type * as z from 'zod';
import { once } from './lazy.js';
import type {
  Binding,
  FragmentDocument,
  ObjectSchema,
  Operation,
  OperationType,
  TypedDocumentNode,
  TypedDocumentString,
} from './types.js';

interface Text {
  text: string;
  /** Gives those that it spreads itself. */
  fragments?: () => void;
  /** The definition as graphql-js's AST, under `documentMode: documentNode`. */
  node?: () => void;
}

interface FragmentSource extends Text {
  name: string;
}

/** The operation's name stands under its type, as in `query: 'getUser'`. */
interface OperationSource extends Text, Partial<Record<OperationType, string>> {
  toolName: string;
  scopes?: string[];
  errorsAt?: string[];
  /** Gives the `Binding`s. */
  bindings?: () => void;
}

const sources = new WeakMap<FragmentDocument, FragmentSource>();

/** The source, then the fragments that it reaches in order of name. */
function withFragments(source: Text): Text[] {
  const spreadsOf = ({ fragments }: Text): FragmentSource[] =>
    ((fragments?.() ?? []) as FragmentDocument[]).map((spread) => sources.get(spread) as FragmentSource);
  const reached = new Set(spreadsOf(source));
  for (const fragment of reached) for (const spread of spreadsOf(fragment)) reached.add(spread);
  return [source, ...[...reached].sort((a, b) => (a.name < b.name ? -1 : 1))];
}

function joinText(source: Text): () => string {
  return once(() =>
    withFragments(source)
      .map(({ text }) => text)
      .join('\n\n'),
  );
}

/** Acts as a `String` object, but joins its text on first use. */
class DocumentString {
  readonly #text: () => string;

  constructor(text: () => string) {
    this.#text = text;
  }

  get length(): number {
    return this.#text().length;
  }

  toString(): string {
    return this.#text();
  }

  valueOf(): string {
    return this.#text();
  }

  toJSON(): string {
    return this.#text();
  }
}
Object.setPrototypeOf(DocumentString.prototype, String.prototype);

/** Only what graphql-js expects is enumerable, so that clients can copy and compare it. */
function asNode(source: Text, text: () => string): object {
  const definitions = once(() => withFragments(source).map(({ node }) => node?.()));
  return Object.defineProperties(
    { kind: 'Document' },
    {
      definitions: { get: definitions, enumerable: true },
      toString: { value: text },
    },
  );
}

function withOperation(
  document: object,
  variables: object,
  result: object,
  source: OperationSource,
  text: () => string,
): object {
  const type = source.query ? 'query' : source.mutation ? 'mutation' : 'subscription';
  const bindings = once(() => (source.bindings?.() ?? []) as Binding[]);
  const operation: Operation = {
    type,
    name: source[type] as string,
    toolName: source.toolName,
    variablesSchema: variables as z.ZodType,
    resultSchema: result as z.ZodType,
    scopes: source.scopes ?? [],
    errorsAt: source.errorsAt?.map((path) => path.split('.')) ?? [],
    get bindings() {
      return bindings();
    },
    get text() {
      return text();
    },
  };
  return Object.defineProperty(document, 'operation', { value: operation });
}

export function fragment(source: FragmentSource): FragmentDocument {
  const text = joinText(source);
  const document = source.node ? asNode(source, text) : new DocumentString(text);
  sources.set(document, source);
  return document;
}

export function document<TResult, TVariables>(
  variables: ObjectSchema<TVariables>,
  result: ObjectSchema<TResult>,
  source: OperationSource,
): TypedDocumentString<TResult, TVariables> {
  const text = joinText(source);
  return withOperation(new DocumentString(text), variables, result, source, text) as TypedDocumentString<
    TResult,
    TVariables
  >;
}

export function documentNode<TResult, TVariables>(
  variables: ObjectSchema<TVariables>,
  result: ObjectSchema<TResult>,
  source: OperationSource,
): TypedDocumentNode<TResult, TVariables> {
  const text = joinText(source);
  return withOperation(asNode(source, text), variables, result, source, text) as TypedDocumentNode<TResult, TVariables>;
}
