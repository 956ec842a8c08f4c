// Answers the engine's questions about a schema, in the order that crate/src/wasm/wire.rs reads.
import {
  astFromValue,
  type GraphQLArgument,
  type GraphQLField,
  type GraphQLInputField,
  GraphQLInputObjectType,
  type GraphQLInterfaceType,
  type GraphQLNamedType,
  type GraphQLObjectType,
  type GraphQLSchema,
  type GraphQLType,
  isEnumType,
  isInputObjectType,
  isInterfaceType,
  isNonNullType,
  isObjectType,
  isScalarType,
  type OperationTypeNode,
  SchemaMetaFieldDef,
  TypeMetaFieldDef,
  type ValueNode,
} from 'graphql';
import { type Inaccessible, inaccessibleIn, namedType } from './inaccessible.js';
import { scopeWriter } from './scopes.js';
import { descriptionId, TYPE_TAGS, writeValue } from './values.js';
import { TAGS, type Wire } from './wire.js';

type Field = GraphQLField<unknown, unknown>;
type InputValue = GraphQLArgument | GraphQLInputField;

export interface SchemaAnswers {
  rootType(operation: OperationTypeNode): Uint8Array;
  /** `@name` gives a directive's arguments, as the fields of an input type. */
  typeDefinition(name: string): Uint8Array;
  /** `names` are joined by spaces. */
  fieldDefinitions(typeName: string, names: string): Uint8Array;
  typeNames(): Uint8Array;
  fieldNames(typeName: string): Uint8Array;
  directiveNames(): Uint8Array;
  directiveDefinition(name: string): Uint8Array;
  readableTypes(): Uint8Array;
}

/** Says of a type whether the engine will use the descriptions of its fields. They are most of what crosses. */
export type IsDescribed = (typeName: string) => boolean;

export function schemaAnswers(wire: Wire, schema: GraphQLSchema, isDescribed: IsDescribed = () => true): SchemaAnswers {
  const inaccessible = inaccessibleIn(schema);
  const writeScopes = scopeWriter(wire, schema);

  function withFields(typeName: string): GraphQLObjectType | GraphQLInterfaceType | undefined {
    const type = schema.getType(typeName);
    return isObjectType(type) || isInterfaceType(type) ? type : undefined;
  }

  function definitionOf(name: string): GraphQLNamedType | null | undefined {
    if (!name.startsWith('@')) return schema.getType(name);
    const directive = schema.getDirective(name.slice(1))?.toConfig();
    return directive && new GraphQLInputObjectType({ name: directive.name, fields: directive.args });
  }

  function listed(names: string[]): Uint8Array {
    writeNames(wire, names);
    return wire.take();
  }

  return {
    rootType(operation) {
      const root = schema.getRootType(operation);
      wire.numbers.push(wire.text(root && !inaccessible.type(root) ? root.name : undefined));
      return wire.take();
    },
    typeDefinition(name) {
      const type = definitionOf(name);
      wire.numbers.push(type ? 1 : 0);
      if (!type) return wire.take();
      writeNamedType(wire, type, schema, inaccessible);
      writeScopes(type);
      return wire.take();
    },
    fieldDefinitions(typeName, joinedNames) {
      const parent = withFields(typeName);
      const metaFields = typeName === schema.getQueryType()?.name ? [SchemaMetaFieldDef, TypeMetaFieldDef] : [];
      const hasDescriptions = isDescribed(typeName);
      const names = joinedNames.split(' ');
      wire.numbers.push(names.length);
      for (const name of names) {
        const field = parent?.getFields()[name] ?? metaFields.find((meta) => meta.name === name);
        wire.numbers.push(parent && field ? 1 : 0);
        if (!parent || !field) continue;
        wire.numbers.push(inaccessible.field(field, parent) ? 1 : 0);
        writeTypeAndDocs(wire, field, hasDescriptions);
        writeInputValues(wire, field.args, hasDescriptions, inaccessible);
        writeScopes(field);
      }
      return wire.take();
    },
    typeNames: () => listed(accessibleNames(Object.values(schema.getTypeMap()), inaccessible)),
    fieldNames(typeName) {
      const parent = withFields(typeName);
      const fields = parent
        ? Object.values(parent.getFields()).filter((field) => !inaccessible.field(field, parent))
        : [];
      return listed(fields.map(({ name }) => name));
    },
    directiveNames: () => listed(executableDirectives(schema)),
    directiveDefinition(name) {
      const directive = schema.getDirective(name);
      const isExecutable = directive?.locations.some(isExecutableLocation);
      wire.numbers.push(isExecutable ? 1 : 0);
      if (directive && isExecutable) {
        writeNames(wire, [...directive.locations]);
        // Introspection tells this only if it was asked to.
        wire.numbers.push(directive.isRepeatable || !directive.astNode ? 1 : 0);
      }
      return wire.take();
    },
    readableTypes: () => listed(readableTypes(schema, inaccessible)),
  };
}

export function isExecutableLocation(location: string): boolean {
  return /^(QUERY|MUTATION|SUBSCRIPTION|FIELD|VARIABLE_DEFINITION)$|FRAGMENT/.test(location);
}

/** A schema's own `@connection` or `@required` on its definitions is not the client's directive of that name. */
export function executableDirectives(schema: GraphQLSchema): string[] {
  return schema.getDirectives().flatMap(({ name, locations }) => (locations.some(isExecutableLocation) ? name : []));
}

/** As `SchemaSource::readable_types`, for which most of the schema would have to cross. */
function readableTypes(schema: GraphQLSchema, inaccessible: Inaccessible): string[] {
  const [query, mutation] = [schema.getQueryType(), schema.getMutationType()];
  const found = new Set<GraphQLNamedType>(query && query !== mutation ? [query] : []);
  const isNew = (type: GraphQLNamedType): boolean => !found.has(type) && type !== mutation && !('serialize' in type);
  // A set's iterator also meets what is added on the way.
  for (const type of found) {
    if ('resolveType' in type) {
      for (const member of schema.getPossibleTypes(type))
        if (isNew(member) && !inaccessible.type(member)) found.add(member);
    }
    if (!isObjectType(type) && !isInterfaceType(type)) continue;
    for (const field of Object.values(type.getFields())) {
      const target = namedType(field.type);
      if (isNew(target) && !inaccessible.field(field, type)) found.add(target);
    }
  }
  return Array.from(found, ({ name }) => name);
}

function accessibleNames(types: readonly GraphQLNamedType[], inaccessible: Inaccessible): string[] {
  return types.filter((type) => !inaccessible.type(type)).map(({ name }) => name);
}

function writeNames(wire: Wire, names: readonly string[]): void {
  wire.numbers.push(names.length);
  for (const name of names) wire.numbers.push(wire.name(name));
}

function writeNamedType(wire: Wire, type: GraphQLNamedType, schema: GraphQLSchema, inaccessible: Inaccessible): void {
  const { numbers } = wire;
  // graphql-js's tests of a type's kind are slow when they fail, so each type is put to them once.
  const kind = kindOf(type);
  numbers.push(wire.name(type.name), TAGS.TypeKind[kind], descriptionId(wire, type.description));
  numbers.push(
    inaccessible.type(type) ? 1 : 0,
    wire.text('specifiedByURL' in type ? type.specifiedByURL || undefined : undefined),
  );
  writeNames(wire, 'resolveType' in type ? accessibleNames(schema.getPossibleTypes(type), inaccessible) : []);
  writeNames(wire, 'getInterfaces' in type ? accessibleNames(type.getInterfaces(), inaccessible) : []);

  const values = 'getValues' in type ? type.getValues() : [];
  numbers.push(values.length);
  for (const value of values) {
    numbers.push(wire.text(value.name), inaccessible.enumValue(value) ? 1 : 0);
    numbers.push(descriptionId(wire, value.description), wire.text(value.deprecationReason?.trim()));
  }

  const input = kind === 'Input' ? (type as GraphQLInputObjectType) : undefined;
  writeInputValues(wire, Object.values(input?.getFields() ?? {}), true, inaccessible);
  // The host's schema transforms and older graphql-js versions keep the directive, but not the flag.
  numbers.push(input?.isOneOf || input?.astNode?.directives?.some(({ name }) => name.value === 'oneOf') ? 1 : 0);
}

function kindOf(type: GraphQLNamedType): keyof typeof TAGS.TypeKind {
  if (isObjectType(type)) return 'Object';
  if (isInputObjectType(type)) return 'Input';
  if (isEnumType(type)) return 'Enum';
  if (isScalarType(type)) return 'Scalar';
  return isInterfaceType(type) ? 'Interface' : 'Union';
}

function writeTypeAndDocs(wire: Wire, owner: InputValue | Field, hasDescription: boolean): void {
  let type: GraphQLType = owner.type;
  for (; 'ofType' in type; type = type.ofType) {
    wire.numbers.push(isNonNullType(type) ? TYPE_TAGS.NonNullType : TYPE_TAGS.ListType);
  }
  const description = hasDescription ? descriptionId(wire, owner.description) : 0;
  wire.numbers.push(TYPE_TAGS.NamedType, wire.name(type.name), description, wire.text(owner.deprecationReason?.trim()));
}

function writeInputValues(
  wire: Wire,
  values: readonly InputValue[],
  hasDescriptions: boolean,
  inaccessible: Inaccessible,
): void {
  wire.numbers.push(values.length);
  if (values.length === 0) return;
  for (const value of values) {
    const literal = defaultLiteral(value);
    wire.numbers.push(wire.name(value.name), inaccessible.inputValue(value) ? 1 : 0, literal ? 1 : 0);
    if (literal) writeValue(wire, literal, () => [1, 1], 0);
    writeTypeAndDocs(wire, value, hasDescriptions);
  }
}

/** graphql 17 keeps a default in `default`, and 16 in `defaultValue`. */
export function defaultLiteral(
  input: InputValue & { default?: { literal?: ValueNode; value?: unknown } },
): ValueNode | null {
  const literal = input.default?.literal ?? input.astNode?.defaultValue;
  const value = input.default ? input.default.value : input.defaultValue;
  if (literal || value === undefined) return literal ?? null;
  try {
    return astFromValue(value, input.type) ?? null;
  } catch {
    // An object for a custom scalar has no literal here. A default is only ever shown, so its JSON will do.
    return { kind: 'EnumValue', value: JSON.stringify(value) } as ValueNode;
  }
}
