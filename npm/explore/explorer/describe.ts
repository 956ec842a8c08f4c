import { type GraphQLNamedType, type GraphQLSchema, isAbstractType, isNamedType } from 'graphql';
import * as z from 'zod/v4';
import { type CallableTool, localTool } from '../../runtime/call/index.js';
import { OperationError } from '../../runtime/errors/index.js';
import { brief, MAX_LINE_BYTES, offsetArgument, pageOf } from './page.js';
import { elementAt, type FindCoordinates } from './schema-index.js';
import { type Member, memberSignature, membersOf, signatureAt, textOf, withSummary } from './signatures.js';

const MAX_DEFINITION_BYTES = 800;
const MAX_NAME_BYTES = 128;
const MAX_SUGGESTIONS = 5;

export function describeTool(schema: GraphQLSchema, find: FindCoordinates): CallableTool {
  const root = schema.getQueryType() ?? schema.getMutationType();
  const operations = schema.getQueryType() ? 'Queries' : 'There are no queries. Mutations';
  const spec = {
    name: 'describe_type',
    title: 'Describe a type',
    description:
      "Lists a GraphQL type's fields, enum values or possible types. Given Type.field, it shows that field's " +
      `description and arguments at length.${root ? ` ${operations} start at ${brief(root.name, MAX_NAME_BYTES)}.` : ''}`,
    input: () => ({ name: z.string().describe('Type or Type.field'), offset: offsetArgument }),
  };
  return localTool(spec, async ({ name, offset }) => {
    // A type may be copied from a signature, as `[Issue!]!`.
    const coordinate = name.replace(/[[\]!\s]/g, '');
    const element = elementAt(schema, coordinate);
    if (!element) throw unknownName(name, await find(name));

    const interfaces = 'getInterfaces' in element ? element.getInterfaces().join(' & ') : '';
    const definition = signatureAt(coordinate, element) + (interfaces && ` implements ${interfaces}`);
    const description = brief(textOf(element), MAX_LINE_BYTES);
    const head = { definition: brief(definition, MAX_DEFINITION_BYTES), ...(description && { description }) };
    if (isNamedType(element)) {
      const items = [...membersOf(element), ...(isAbstractType(element) ? schema.getPossibleTypes(element) : [])];
      return items.length > 0 ? pageOf(head, 'members', items, memberLine, { offset }) : head;
    }
    const items = 'args' in element ? element.args : [];
    return items.length > 0 ? pageOf(head, 'arguments', items, argumentLine, { offset }) : head;
  });
}

function memberLine(item: Member | GraphQLNamedType): string {
  return withSummary(isNamedType(item) ? `... on ${item.name}` : memberSignature(item), item);
}

function argumentLine(argument: Member): string {
  return withSummary(memberSignature(argument), argument, MAX_LINE_BYTES);
}

function unknownName(name: string, matches: string[]): OperationError {
  const alike = matches.filter((coordinate) => coordinate.includes('.') === name.includes('.'));
  const found = [...new Set([...alike, ...matches])].slice(0, MAX_SUGGESTIONS);
  const nearest = found.map((coordinate) => brief(coordinate, MAX_NAME_BYTES)).join(', ');
  const advice = nearest ? `The nearest are: ${nearest}.` : 'Look for it with search_schema.';
  return new OperationError('arguments', `No type or field is named "${brief(name, MAX_NAME_BYTES)}". ${advice}`);
}
