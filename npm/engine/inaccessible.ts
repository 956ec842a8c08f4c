// What a federated schema keeps from its clients, for the engine and the explorer alike. It loads no engine.
import {
  type ConstDirectiveNode,
  type GraphQLArgument,
  GraphQLDirective,
  GraphQLEnumType,
  type GraphQLEnumValue,
  type GraphQLField,
  type GraphQLFieldConfig,
  type GraphQLInputField,
  type GraphQLInputFieldConfig,
  GraphQLInputObjectType,
  GraphQLInterfaceType,
  GraphQLList,
  type GraphQLNamedType,
  GraphQLNonNull,
  GraphQLObjectType,
  GraphQLSchema,
  type GraphQLType,
  GraphQLUnionType,
  getNullableType,
  isEnumType,
  isInputObjectType,
  isInterfaceType,
  isIntrospectionType,
  isListType,
  isNonNullType,
  isObjectType,
  isRequiredArgument,
  isSpecifiedDirective,
  isUnionType,
  type ValueNode,
  valueFromASTUntyped,
} from 'graphql';

type Field = GraphQLField<unknown, unknown>;
type InputValue = GraphQLArgument | GraphQLInputField;
type Parent = GraphQLObjectType | GraphQLInterfaceType;

/** Whether a part is marked, or cannot be used without one that is. Each answer looks at that part alone. */
export interface Inaccessible {
  type(type: GraphQLNamedType): boolean;
  field(field: Field, parent: Parent): boolean;
  inputValue(value: InputValue): boolean;
  enumValue(value: GraphQLEnumValue): boolean;
}

export interface Annotated {
  astNode?: { directives?: readonly ConstDirectiveNode[] | undefined } | null | undefined;
  extensionASTNodes?: readonly { directives?: readonly ConstDirectiveNode[] | undefined }[];
  extensions?: object | null | undefined;
}

export function inaccessibleIn(schema: GraphQLSchema): Inaccessible {
  const isMark = namesOfDirective(schema, 'inaccessible');
  // This runs on every part that crosses, in code that has yet to be optimized, so the usual case calls nothing.
  const hasMark = (node: Annotated['astNode']): boolean => !!node?.directives?.some((it) => isMark(it.name.value));
  function isMarked({ astNode, extensions }: Annotated): boolean {
    const inCode = (extensions as { directives?: unknown } | null | undefined)?.directives;
    return (!!astNode?.directives?.length && hasMark(astNode)) || (!!inCode && namesIn(inCode).some(isMark));
  }

  const types = new Map<GraphQLNamedType, boolean>();
  function type(named: GraphQLNamedType): boolean {
    let verdict = types.get(named);
    if (verdict === undefined) {
      verdict = isMarked(named) || named.extensionASTNodes.some(hasMark) || ('getValues' in named && isEmptied(named));
      types.set(named, verdict);
    }
    return verdict;
  }
  const isEmptied = (named: GraphQLEnumType): boolean =>
    named.getValues().length > 0 && named.getValues().every(isMarked);
  const typed = (part: Field | InputValue): boolean => isMarked(part) || type(namedType(part.type));
  const blocksField = (argument: GraphQLArgument): boolean => typed(argument) && isRequiredArgument(argument);

  return {
    type,
    field(field, parent) {
      if (typed(field) || field.args.some(blocksField)) return true;
      if (!('resolveType' in parent)) return false;
      // Through the interface, it would be selected on that member too.
      return schema
        .getPossibleTypes(parent)
        .some((member) => isMarked(member.getFields()[field.name] ?? {}) && !type(member));
    },
    inputValue: typed,
    enumValue: isMarked,
  };
}

/** As `getNamedType`, whose `instanceof` checks are too slow to run on each field of a large schema. */
export function namedType(type: GraphQLType): GraphQLNamedType {
  return 'ofType' in type ? namedType(type.ofType) : type;
}

/** A schema that is built in code has its directives in `extensions`, as a map by name or as a list. */
function namesIn(directives: unknown): string[] {
  return Array.isArray(directives) ? directives.map((it) => String(it?.name)) : Object.keys(directives ?? {});
}

interface Link {
  url?: unknown;
  feature?: unknown;
  as?: unknown;
  import?: unknown;
}

/** Whether a name is that of one of Federation's directives: its own, a namespaced one or an alias. */
export function namesOfDirective(schema: GraphQLSchema, directive: string): (name: string) => boolean {
  const [aliases, suffix] = [linkedNames(schema, directive), `__${directive}`];
  return (name) => name === directive || name.endsWith(suffix) || aliases.includes(name);
}

/** The other names that the schema's `@link`, or the older `@core`, gives the directive. */
function linkedNames({ astNode, extensionASTNodes }: GraphQLSchema, directive: string): string[] {
  const directives = [astNode, ...extensionASTNodes].flatMap((node) => node?.directives ?? []);
  return directives.flatMap(({ arguments: written = [] }) => {
    const link: Link = Object.fromEntries(written.map((it) => [it.name.value, valueFromASTUntyped(it.value)]));
    const imports = [link.import].flat() as ({ name?: unknown; as?: unknown } | undefined)[];
    const renamed = imports.filter((it) => it?.name === `@${directive}`).map((it) => it?.as);
    if (String(link.url ?? link.feature).includes(`/${directive}/`)) renamed.push(link.as);
    return renamed.filter((name) => typeof name === 'string').map((name) => name.replace('@', ''));
  });
}

/** A copy of the schema as its clients see it. It is assumed to be valid, since a type may be left with no fields. */
export function withoutInaccessible(schema: GraphQLSchema): GraphQLSchema {
  const inaccessible = inaccessibleIn(schema);
  const copies = new Map<GraphQLType | null | undefined, GraphQLNamedType>();

  function rewired<T extends GraphQLType>(type: T): T {
    if (isListType(type)) return new GraphQLList(rewired(type.ofType)) as T;
    if (isNonNullType(type)) return new GraphQLNonNull(rewired(type.ofType)) as T;
    return (copies.get(type) ?? type) as T;
  }
  const shown = <T extends GraphQLNamedType>(types: readonly T[]): T[] =>
    types.filter((type) => !inaccessible.type(type)).map(rewired);

  function inputValues<Config extends GraphQLInputFieldConfig>(
    values: readonly InputValue[],
    configs: Record<string, Config> = {},
  ): Record<string, Config> {
    const entries = values
      .filter((value) => !inaccessible.inputValue(value))
      .map(({ name, astNode, type }) => {
        const config = { ...configs[name], type: rewired(type) };
        if (!astNode?.defaultValue || !namesInaccessible(astNode.defaultValue, type, inaccessible))
          return [name, config];
        // Without its default, it must stay optional.
        const noDefault = { defaultValue: undefined, default: undefined, astNode: undefined };
        return [name, { ...config, ...noDefault, type: getNullableType(config.type) }];
      });
    return Object.fromEntries(entries);
  }

  function members(parent: Parent, configs: Record<string, GraphQLFieldConfig<unknown, unknown>>) {
    const kept = Object.values(parent.getFields()).filter((field) => !inaccessible.field(field, parent));
    const entry = ({ name, type, args }: Field) => [
      name,
      { ...configs[name], type: rewired(type), args: inputValues(args, configs[name]?.args) },
    ];
    return { interfaces: () => shown(parent.getInterfaces()), fields: () => Object.fromEntries(kept.map(entry)) };
  }

  function copy(type: GraphQLNamedType): GraphQLNamedType {
    if (isObjectType(type)) {
      const config = type.toConfig();
      return new GraphQLObjectType({ ...config, ...members(type, config.fields) });
    }
    if (isInterfaceType(type)) {
      const config = type.toConfig();
      return new GraphQLInterfaceType({ ...config, ...members(type, config.fields) });
    }
    if (isInputObjectType(type)) {
      const config = type.toConfig();
      const fields = () => inputValues(Object.values(type.getFields()), config.fields);
      return new GraphQLInputObjectType({ ...config, fields });
    }
    if (isEnumType(type)) {
      const config = type.toConfig();
      const values = Object.entries(config.values).filter(
        ([, value]) => !inaccessible.enumValue(value as GraphQLEnumValue),
      );
      return new GraphQLEnumType({ ...config, values: Object.fromEntries(values) });
    }
    return isUnionType(type) ? new GraphQLUnionType({ ...type.toConfig(), types: () => shown(type.getTypes()) }) : type;
  }

  function copyDirective(directive: GraphQLDirective): GraphQLDirective {
    if (isSpecifiedDirective(directive)) return directive;
    const config = directive.toConfig();
    return new GraphQLDirective({ ...config, args: inputValues(directive.args, config.args) });
  }

  const config = schema.toConfig();
  for (const type of config.types) {
    if (!isIntrospectionType(type) && !inaccessible.type(type)) copies.set(type, copy(type));
  }
  const root = (type: GraphQLObjectType | null | undefined) => copies.get(type) as GraphQLObjectType | undefined;
  return new GraphQLSchema({
    ...config,
    query: root(config.query),
    mutation: root(config.mutation),
    subscription: root(config.subscription),
    types: [...copies.values()],
    directives: config.directives.map(copyDirective),
    assumeValid: true,
  });
}

function namesInaccessible(literal: ValueNode, type: GraphQLType, inaccessible: Inaccessible): boolean {
  const named = namedType(type);
  if (literal.kind === 'ListValue') return literal.values.some((it) => namesInaccessible(it, named, inaccessible));
  const value = literal.kind === 'EnumValue' && isEnumType(named) && named.getValue(literal.value);
  if (value) return inaccessible.enumValue(value);
  if (literal.kind !== 'ObjectValue' || !isInputObjectType(named)) return false;
  return literal.fields.some(({ name, value: inner }) => {
    const field = named.getFields()[name.value];
    return !!field && (inaccessible.inputValue(field) || namesInaccessible(inner, field.type, inaccessible));
  });
}
