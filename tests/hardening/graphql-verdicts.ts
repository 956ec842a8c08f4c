// What graphql-js says of a value, with the differences that docs/mapping.md states.
import { isDeepStrictEqual } from 'node:util';
import {
  assertScalarType,
  buildSchema,
  type FieldNode,
  type FragmentDefinitionNode,
  GraphQLNonNull,
  type GraphQLObjectType,
  type GraphQLOutputType,
  type GraphQLSchema,
  getNullableType,
  getVariableValues,
  isAbstractType,
  isLeafType,
  isListType,
  isNonNullType,
  type OperationDefinitionNode,
  parse,
} from 'graphql';
import { collectSubfields } from 'graphql/execution/collectFields.js';
import * as z from 'zod';
import { withoutPrototypes } from '../support/mock-api.js';

export type Judge = (value: unknown) => boolean;

/** TypeScript has one type of number and no formats. A scalar's JSON Schema is left to `scalars.test.ts`. */
export const asTypeScriptSeesIt = (text: string) =>
  text
    .replaceAll(/\bInt\b/g, 'Float')
    .replaceAll(/(?<!scalar )\bDay\b/g, 'String')
    .replaceAll(/(?<!scalar )\bPoint\b/g, 'Json');

const SCALARS = {
  Day: z.iso.date(),
  Point: z.looseObject({ x: z.number().nullable() }),
  Unmapped: z.json(),
};

const plain = (value: unknown) => JSON.parse(JSON.stringify(value));

/** graphql-js takes the variables and leaves them as they are: no `1` for `[1]` or `"1"`, and no key to drop. */
export function variablesJudge(sdl: string, query: string): Judge {
  const schema = buildSchema(sdl);
  for (const [name, scalar] of Object.entries(SCALARS)) {
    assertScalarType(schema.getType(name)).parseValue = (value) => scalar.parse(value);
  }
  const { variableDefinitions = [] } = parse(query).definitions[0] as OperationDefinitionNode;
  return (value) => {
    const { coerced } = getVariableValues(schema, variableDefinitions, withoutPrototypes(value as never));
    return coerced !== undefined && isDeepStrictEqual(plain(coerced), plain(value));
  };
}

/** Whether a value is of a type, where `fitsMember` judges each object. */
function fits(
  schema: GraphQLSchema,
  value: unknown,
  wrapped: GraphQLOutputType,
  fitsMember: (value: Record<string, unknown>, member: GraphQLObjectType) => boolean,
): boolean {
  if (value === null) return !isNonNullType(wrapped);
  const type = getNullableType(wrapped);
  if (isListType(type)) return Array.isArray(value) && value.every((it) => fits(schema, it, type.ofType, fitsMember));
  if (isLeafType(type)) {
    try {
      return type.serialize(value) === value;
    } catch {
      return false;
    }
  }
  if (typeof value !== 'object' || Array.isArray(value)) return false;
  const members = isAbstractType(type) ? schema.getPossibleTypes(type) : [type as GraphQLObjectType];
  return members.some((member) => fitsMember(value as Record<string, unknown>, member));
}

function definitionsOf(query: string) {
  const [operation, ...rest] = parse(query).definitions as [OperationDefinitionNode, ...FragmentDefinitionNode[]];
  return {
    root: [operation as unknown as FieldNode],
    fragments: Object.fromEntries(rest.map((it) => [it.name.value, it])),
  };
}

/** The least that a result's schema must take: what graphql-js can return, with added keys that nothing selects. */
export function returnableJudge(sdl: string, query: string, variableValues: Record<string, unknown>[]): Judge {
  const schema = buildSchema(sdl);
  const { root, fragments } = definitionsOf(query);
  const words = new Set(query.match(/\w+/g));

  const isReturnable = (
    value: unknown,
    type: GraphQLOutputType,
    nodes: readonly FieldNode[],
    variables: object,
  ): boolean =>
    fits(schema, value, type, (object, member) => {
      const selected = collectSubfields(schema, fragments, { ...variables }, member, nodes);
      if (Object.keys(object).some((key) => words.has(key) && !selected.has(key))) return false;
      return [...selected].every(([key, inner]) => {
        const field = member.getFields()[inner[0]?.name.value as string];
        return field
          ? key in object && isReturnable(object[key], field.type, inner, variables)
          : object[key] === member.name;
      });
    });
  const rootType = new GraphQLNonNull(schema.getQueryType() as GraphQLObjectType);
  return (value) => variableValues.some((variables) => isReturnable(value, rootType, root, variables));
}

/** The nodes that may select one object, and those that surely do if it is there. */
interface Selected {
  maybe: readonly FieldNode[];
  surely: readonly FieldNode[];
}

/**
 * The most that a result's schema may take. That is more than graphql-js can return:
 * - added keys are kept
 * - each `@skip` or `@include` on a variable may go either way, whatever the others do
 * - a field that a member narrows may have its interface's type
 */
export function resultJudge(sdl: string, query: string): Judge {
  const schema = buildSchema(sdl);
  const switched = query
    .replaceAll(/@skip\(if: \$\w+/g, '@skip(if: $off')
    .replaceAll(/@include\(if: \$\w+/g, '@include(if: $on');
  const { root, fragments } = definitionsOf(switched);
  const mayFit = (value: unknown, type: GraphQLOutputType, selected: Selected): boolean =>
    fits(schema, value, type, (object, member) => fitsMember(object, member, selected));

  function fitsMember(value: Record<string, unknown>, member: GraphQLObjectType, { maybe, surely }: Selected): boolean {
    const collect = (nodes: readonly FieldNode[], on: boolean) =>
      collectSubfields(schema, fragments, { on, off: !on }, member, nodes);
    const certain = collect(maybe.length === 1 ? maybe : surely, false);
    return [...collect(maybe, true)].every(([key, nodes]) => {
      if (!(key in value)) return !certain.has(key);
      const name = nodes[0]?.name.value as string;
      if (name === '__typename') return value[key] === member.name;
      const widest = [...member.getInterfaces(), member].flatMap((type) => type.getFields()[name] ?? []);
      return widest.some(({ type }) => mayFit(value[key], type, { maybe: nodes, surely: certain.get(key) ?? [] }));
    });
  }

  return (value) => mayFit(value, schema.getQueryType() as GraphQLObjectType, { maybe: root, surely: root });
}
