// Reads Federation's `@requiresScopes`, as crate/src/text/scopes.rs does. The engine decides what it means for a tool.
import { type GraphQLSchema, valueFromASTUntyped } from 'graphql';
import { type Annotated, namesOfDirective } from './inaccessible.js';
import type { Wire } from './wire.js';

type Arguments = { scopes?: unknown } | undefined;

/** A schema that is built in code has its directives in `extensions`, as a map by name or as a list. */
type InCode = { name: string; args?: Arguments }[] | Record<string, Arguments | Arguments[]>;

/** The function writes the argument of each such directive on a field or a type. */
export function scopeWriter(wire: Wire, schema: GraphQLSchema): (part: Annotated) => void {
  const isIt = namesOfDirective(schema, 'requiresScopes');

  function writeList(value: unknown, writeItem: (item: unknown) => void): void {
    const items = [value].flat();
    wire.numbers.push(items.length);
    items.forEach(writeItem);
  }
  const writeScopes = (list: unknown): void =>
    writeList(
      [list].flat().filter((scope) => typeof scope === 'string'),
      (scope) => wire.numbers.push(wire.text(scope as string)),
    );

  return (part) => {
    const inCode = inCodeOf(part);
    // This runs on every part that crosses, so the usual case calls nothing.
    if (!part.astNode?.directives?.length && !part.extensionASTNodes?.length && !inCode) wire.numbers.push(0);
    else writeList(argumentsOn(part, inCode ?? [], isIt), (lists) => writeList(lists, writeScopes));
  };
}

export function hasRequiredScopes(schema: GraphQLSchema): boolean {
  const isIt = namesOfDirective(schema, 'requiresScopes');
  const hasAny = (part: Annotated): boolean => argumentsOn(part, inCodeOf(part) ?? [], isIt).length > 0;
  return Object.values(schema.getTypeMap()).some(
    (type) => hasAny(type) || ('getFields' in type && Object.values(type.getFields()).some(hasAny)),
  );
}

const inCodeOf = (part: Annotated) => (part.extensions as { directives?: InCode } | null | undefined)?.directives;

function argumentsOn(
  { astNode, extensionASTNodes = [] }: Annotated,
  inCode: InCode,
  isIt: (name: string) => boolean,
): unknown[] {
  const written = [astNode, ...extensionASTNodes].flatMap((node) => node?.directives ?? []);
  const literals = written.flatMap((it) => (isIt(it.name.value) && it.arguments) || []);
  const coded = Array.isArray(inCode)
    ? inCode.flatMap((it) => (isIt(String(it?.name)) ? it.args : []))
    : Object.entries(inCode).flatMap(([name, args]) => (isIt(name) ? args : []));
  return [
    ...literals.filter(({ name }) => name.value === 'scopes').map(({ value }) => valueFromASTUntyped(value)),
    ...coded.map((args) => args?.scopes),
  ];
}

// GraphQL takes any other value for a list of one.
