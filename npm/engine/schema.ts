// Answers the engine's questions about a schema, in the order that crate/src/wasm/wire.rs reads.
import {
  astFromValue,
  type GraphQLArgument,
  type GraphQLField,
  type GraphQLInputField,
  type GraphQLNamedType,
  type GraphQLSchema,
  type GraphQLType,
  isAbstractType,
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
import { descriptionId, TYPE_TAGS, writeValue } from './values.js';
import type { Wire } from './wire.js';

type Field = GraphQLField<unknown, unknown>;
type InputValue = GraphQLArgument | GraphQLInputField;

export interface SchemaAnswers {
  rootType(operation: OperationTypeNode): Uint8Array;
  typeDefinition(name: string): Uint8Array;
  /** `names` are joined by spaces. */
  fieldDefinitions(typeName: string, names: string): Uint8Array;
  typeNames(): Uint8Array;
  fieldNames(typeName: string): Uint8Array;
  directiveNames(): Uint8Array;
}

/** Says of a type whether the engine will use the descriptions of its fields. They are most of what crosses. */
export type IsDescribed = (typeName: string) => boolean;

const KIND_TAGS = { scalar: 0, enum: 1, input: 2, object: 3, interface: 4, union: 5 };

export function schemaAnswers(wire: Wire, schema: GraphQLSchema, isDescribed: IsDescribed = () => true): SchemaAnswers {
  function fieldsOf(typeName: string): Record<string, Field> {
    const type = schema.getType(typeName);
    return isObjectType(type) || isInterfaceType(type) ? type.getFields() : Object.create(null);
  }

  function listed(names: string[]): Uint8Array {
    writeNames(wire, names);
    return wire.take();
  }

  return {
    rootType(operation) {
      wire.numbers.push(wire.text(schema.getRootType(operation)?.name));
      return wire.take();
    },
    typeDefinition(name) {
      const type = schema.getType(name);
      wire.numbers.push(type ? 1 : 0);
      if (type) writeNamedType(wire, type, schema);
      return wire.take();
    },
    fieldDefinitions(typeName, joinedNames) {
      const fields = fieldsOf(typeName);
      const metaFields = typeName === schema.getQueryType()?.name ? [SchemaMetaFieldDef, TypeMetaFieldDef] : [];
      const hasDescriptions = isDescribed(typeName);
      const names = joinedNames.split(' ');
      wire.numbers.push(names.length);
      for (const name of names) {
        const field = fields[name] ?? metaFields.find((meta) => meta.name === name);
        wire.numbers.push(field ? 1 : 0);
        if (!field) continue;
        writeTypeAndDocs(wire, field, hasDescriptions);
        writeInputValues(wire, field.args, hasDescriptions);
      }
      return wire.take();
    },
    typeNames: () => listed(Object.keys(schema.getTypeMap())),
    fieldNames: (typeName) => listed(Object.keys(fieldsOf(typeName))),
    directiveNames: () => listed(schema.getDirectives().map(({ name }) => name)),
  };
}

function writeNames(wire: Wire, names: readonly string[]): void {
  wire.numbers.push(names.length);
  for (const name of names) wire.numbers.push(wire.name(name));
}

function writeNamedType(wire: Wire, type: GraphQLNamedType, schema: GraphQLSchema): void {
  const { numbers } = wire;
  numbers.push(wire.name(type.name), KIND_TAGS[kindOf(type)], descriptionId(wire, type.description));
  writeNames(wire, isAbstractType(type) ? schema.getPossibleTypes(type).map(({ name }) => name) : []);
  writeNames(wire, 'getInterfaces' in type ? type.getInterfaces().map(({ name }) => name) : []);

  const values = isEnumType(type) ? type.getValues() : [];
  numbers.push(values.length);
  for (const { name, description, deprecationReason } of values) {
    numbers.push(wire.text(name), descriptionId(wire, description), wire.text(deprecationReason?.trim()));
  }

  const input = isInputObjectType(type) ? type : undefined;
  writeInputValues(wire, Object.values(input?.getFields() ?? {}), true);
  // The host's schema transforms and older graphql-js versions keep the directive, but not the flag.
  numbers.push(input?.isOneOf || input?.astNode?.directives?.some(({ name }) => name.value === 'oneOf') ? 1 : 0);
}

function kindOf(type: GraphQLNamedType): keyof typeof KIND_TAGS {
  if (isObjectType(type)) return 'object';
  if (isInputObjectType(type)) return 'input';
  if (isEnumType(type)) return 'enum';
  if (isScalarType(type)) return 'scalar';
  return isInterfaceType(type) ? 'interface' : 'union';
}

function writeTypeAndDocs(wire: Wire, owner: InputValue | Field, hasDescription: boolean): void {
  let type: GraphQLType = owner.type;
  for (; 'ofType' in type; type = type.ofType) {
    wire.numbers.push(isNonNullType(type) ? TYPE_TAGS.NonNullType : TYPE_TAGS.ListType);
  }
  const description = hasDescription ? descriptionId(wire, owner.description) : 0;
  wire.numbers.push(TYPE_TAGS.NamedType, wire.name(type.name), description, wire.text(owner.deprecationReason?.trim()));
}

function writeInputValues(wire: Wire, values: readonly InputValue[], hasDescriptions: boolean): void {
  wire.numbers.push(values.length);
  if (values.length === 0) return;
  for (const value of values) {
    const literal = defaultLiteral(value);
    wire.numbers.push(wire.name(value.name), literal ? 1 : 0);
    if (literal) writeValue(wire, literal, () => [1, 1], 0);
    writeTypeAndDocs(wire, value, hasDescriptions);
  }
}

/** graphql 17 keeps a default in `default`, and 16 in `defaultValue`. */
function defaultLiteral(input: InputValue & { default?: { literal?: ValueNode; value?: unknown } }): ValueNode | null {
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
