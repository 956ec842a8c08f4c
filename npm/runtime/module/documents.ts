import type * as z from 'zod';
import { once } from './lazy.js';
import type { FragmentDocument, Operation, OperationType } from './types.js';

interface Source {
  name: string;
  text: string;
  /** Those that it spreads itself. */
  fragments?: () => FragmentDocument[];
  /** The definition as graphql-js's AST, under `documentMode: documentNode`. */
  node?: () => object;
}

interface OperationSource extends Source {
  type: OperationType;
  toolName: string;
  variables: object;
  result: object;
}

const sources = new WeakMap<FragmentDocument, Source>();

/** The source, then the fragments that it reaches in order of name. */
function withFragments(source: Source): Source[] {
  const reached = new Set([source]);
  for (const { fragments } of reached) {
    for (const spread of fragments?.() ?? []) reached.add(sources.get(spread) as Source);
  }
  return [source, ...[...reached].slice(1).sort((a, b) => (a.name < b.name ? -1 : 1))];
}

function joinText(source: Source): () => string {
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
function asNode(source: Source, text: () => string): object {
  const definitions = once(() => withFragments(source).map(({ node }) => node?.()));
  return Object.defineProperties(
    { kind: 'Document' },
    {
      definitions: { get: definitions, enumerable: true },
      toString: { value: text },
    },
  );
}

function withOperation<Document>(document: object, source: OperationSource, text: () => string): Document {
  const { type, name, toolName, variables, result } = source;
  const operation: Operation = {
    type,
    name,
    toolName,
    variablesSchema: variables as z.ZodType,
    resultSchema: result as z.ZodType,
    get text() {
      return text();
    },
  };
  return Object.defineProperty(document, 'operation', { value: operation }) as Document;
}

export function fragment(source: Source): FragmentDocument {
  const text = joinText(source);
  const document = source.node ? asNode(source, text) : new DocumentString(text);
  sources.set(document, source);
  return document;
}

export function document<Document>(source: OperationSource): Document {
  const text = joinText(source);
  return withOperation(new DocumentString(text), source, text);
}

export function documentNode<Document>(source: OperationSource): Document {
  const text = joinText(source);
  return withOperation(asNode(source, text), source, text);
}
