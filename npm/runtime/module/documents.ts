import { once, type ScopeChoice } from '../../support/index.js';
import type { Binding, Operation, OperationType, Page, VerdictRules } from '../operation/index.js';
import type { FragmentDocument, ObjectSchema, TypedDocumentNode, TypedDocumentString } from './types.js';
import { fieldOf, read, type Source } from './vocabulary.js';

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

/** What a module and a manifest write alike. */
export interface OperationSettings {
  type: OperationType;
  name: string;
  toolName: string;
  scopes?: ScopeChoice[];
  rules?: VerdictRules;
}

interface OperationSource extends Text, OperationSettings {
  /** A path alone is that of a plain Relay connection. */
  pages?: (Page | string[])[];
  /** Gives the `Binding`s, each with a `schema` for its shape. */
  bindings?: Source;
}

const sources = new WeakMap<FragmentDocument, FragmentSource>();

interface Schemas {
  variables: object;
  result: object;
}

const schemas = new WeakMap<object, Schemas>();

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

export function createOperation(
  { type, name, toolName, scopes = [], rules = {} }: OperationSettings,
  parts: Pick<Operation, 'variables' | 'result' | 'pages'> & { bindings(): Binding[]; text(): string },
): Operation {
  const [bindings, text] = [once(parts.bindings), once(parts.text)];
  return {
    type,
    name,
    toolName,
    scopes,
    rules,
    ...parts,
    get bindings() {
      return bindings();
    },
    get text() {
      return text();
    },
  };
}

function withOperation(
  document: object,
  variables: object,
  result: object,
  source: OperationSource,
  text: () => string,
): object {
  const operation = createOperation(source, {
    variables: fieldOf(variables).shape,
    result: fieldOf(result).shape,
    pages: source.pages?.map((page) => (Array.isArray(page) ? relayConnection(page) : page)) ?? [],
    bindings: () => (source.bindings ? readBindings(source.bindings) : []),
    text,
  });
  schemas.set(document, { variables, result });
  return Object.defineProperty(document, 'operation', { value: operation });
}

function readBindings(source: Source): Binding[] {
  const written = read(source) as (Omit<Binding, 'shape'> & { schema: object })[];
  return written.map(({ schema, ...binding }) => ({ ...binding, shape: fieldOf(schema).shape }));
}

/** The Zod schemas that the module exports for an operation. */
export function schemasOf(document: object): Schemas {
  return schemas.get(document) as Schemas;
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
  const built = withOperation(new DocumentString(text), variables, result, source, text);
  return built as TypedDocumentString<TResult, TVariables>;
}

export function documentNode<TResult, TVariables>(
  variables: ObjectSchema<TVariables>,
  result: ObjectSchema<TResult>,
  source: OperationSource,
): TypedDocumentNode<TResult, TVariables> {
  const text = joinText(source);
  return withOperation(asNode(source, text), variables, result, source, text) as TypedDocumentNode<TResult, TVariables>;
}

function relayConnection(at: string[]): Page {
  const [first, last, after, before] = [['first'], ['last'], ['after'], ['before']];
  return { at, sizes: [first, last], last, before, cursors: [after, before], markers: [[...at, 'pageInfo']] };
}
