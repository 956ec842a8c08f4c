// Answers the engine's questions about a schema, in the forms of crate/src/schema.rs.
// The commonest structs go as lists of their fields in order, which serde reads too and is less text.
import {
  astFromValue,
  type GraphQLArgument,
  type GraphQLField,
  type GraphQLInputField,
  type GraphQLNamedType,
  type GraphQLSchema,
  isAbstractType,
  isEnumType,
  isInputObjectType,
  isInterfaceType,
  isObjectType,
  isScalarType,
  type OperationTypeNode,
  SchemaMetaFieldDef,
  TypeMetaFieldDef,
  type ValueNode,
} from 'graphql';
import { cleanDescription, lowerValue } from './values.js';

type InputValue = GraphQLArgument | GraphQLInputField;

type Question = 'rootType' | 'typeDefinition' | 'fieldDefinitions' | 'typeNames' | 'fieldNames' | 'directiveNames';

/** Says of a type whether the engine will use the descriptions of its fields. They are most of what crosses. */
export type IsDescribed = (typeName: string) => boolean;

export function schemaAnswers(
  schema: GraphQLSchema,
  isDescribed: IsDescribed = () => true,
): Record<Question, (first: string, second: string) => unknown> {
  function fieldsOf(typeName: string): Record<string, GraphQLField<unknown, unknown>> {
    const type = schema.getType(typeName);
    return isObjectType(type) || isInterfaceType(type) ? type.getFields() : Object.create(null);
  }

  return {
    rootType: (operation) => schema.getRootType(operation as OperationTypeNode)?.name,
    typeDefinition(name) {
      const type = schema.getType(name);
      return type && { name, description: cleanDescription(type.description), ...lowerType(type, schema) };
    },
    fieldDefinitions(typeName, names) {
      const fields = fieldsOf(typeName);
      const metaFields = typeName === schema.getQueryType()?.name ? [SchemaMetaFieldDef, TypeMetaFieldDef] : [];
      const lowerDocs = isDescribed(typeName) ? docs : deprecationAlone;
      return names.split(' ').map((name) => {
        const field = fields[name] ?? metaFields.find((meta) => meta.name === name);
        return field && [String(field.type), lowerDocs(field), field.args.map((it) => lowerInputValue(it, lowerDocs))];
      });
    },
    typeNames: () => Object.keys(schema.getTypeMap()),
    fieldNames: (typeName) => Object.keys(fieldsOf(typeName)),
    directiveNames: () => schema.getDirectives().map(({ name }) => name),
  };
}

function lowerType(type: GraphQLNamedType, schema: GraphQLSchema): object {
  if (isObjectType(type)) return { kind: 'object' };
  if (isScalarType(type)) return { kind: 'scalar' };
  if (isEnumType(type)) return { kind: 'enum', values: type.getValues().map((it) => [it.name, docs(it)]) };
  if (isInputObjectType(type)) {
    // The host's schema transforms and older graphql-js versions keep the directive, but not the flag.
    const oneOf = type.isOneOf || type.astNode?.directives?.some(({ name }) => name.value === 'oneOf');
    return {
      kind: 'input',
      oneOf,
      inputFields: Object.values(type.getFields()).map((it) => lowerInputValue(it, docs)),
    };
  }
  const members = isAbstractType(type) ? schema.getPossibleTypes(type).map(({ name }) => name) : [];
  if (!isInterfaceType(type)) return { kind: 'union', members };
  return { kind: 'interface', members, interfaces: type.getInterfaces().map(({ name }) => name) };
}

function docs({ description, deprecationReason }: Pick<InputValue, 'description' | 'deprecationReason'>): object {
  const deprecation = typeof deprecationReason === 'string' ? (cleanDescription(deprecationReason) ?? '') : undefined;
  return [cleanDescription(description), deprecation];
}

const deprecationAlone: typeof docs = ({ deprecationReason }) => docs({ description: undefined, deprecationReason });

function lowerInputValue(value: InputValue, lowerDocs: typeof docs): object {
  const literal = defaultLiteral(value);
  const lowered = literal ? lowerValue(literal, () => [1, 1], 0) : undefined;
  return [value.name, String(value.type), lowerDocs(value), lowered];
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
