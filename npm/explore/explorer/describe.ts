import { type GraphQLNamedType, type GraphQLSchema, isAbstractType } from 'graphql';
import * as z from 'zod/v4';
import { type CallableTool, localTool } from '../../runtime/call/index.js';
import { OperationError } from '../../runtime/errors/index.js';
import type { ResultData } from '../../runtime/shape/index.js';
import { brief, MAX_LINE_BYTES, offsetArgument, pageOf } from './page.js';
import type { SchemaIndex } from './schema-index.js';
import { type Member, memberSignature, membersOf, textOf, typeSignature, withSummary } from './signatures.js';

const MAX_DEFINITION_BYTES = 800;
const MAX_NAME_BYTES = 128;
const MAX_SUGGESTIONS = 5;

export function describeTool(schema: GraphQLSchema, index: SchemaIndex): CallableTool {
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
    const found = index.at(name.replace(/[[\]!\s]/g, ''));
    if (!found) throw await unknownName(name, index);
    const { type, member } = found;
    return member ? describeMember(type, member, offset) : describeType(schema, type, offset);
  });
}

function describeType(schema: GraphQLSchema, type: GraphQLNamedType, offset: number | undefined): ResultData {
  const interfaces = 'getInterfaces' in type ? type.getInterfaces().join(' & ') : '';
  const head = headOf(typeSignature(type) + (interfaces && ` implements ${interfaces}`), type);
  const items = [...membersOf(type), ...(isAbstractType(type) ? schema.getPossibleTypes(type) : [])];
  const lineOf = (item: (typeof items)[number]): string =>
    withSummary('getFields' in item ? `... on ${item.name}` : memberSignature(item), item);
  return items.length > 0 ? pageOf({ head, key: 'members', items, lineOf }, offset) : head;
}

function describeMember(type: GraphQLNamedType, member: Member, offset: number | undefined): ResultData {
  const head = headOf(`${type.name}.${memberSignature(member)}`, member);
  const items = 'args' in member ? member.args : [];
  const lineOf = (argument: Member): string => withSummary(memberSignature(argument), argument, MAX_LINE_BYTES);
  return items.length > 0 ? pageOf({ head, key: 'arguments', items, lineOf }, offset) : head;
}

function headOf(definition: string, about: GraphQLNamedType | Member): ResultData {
  const description = brief(textOf(about), MAX_LINE_BYTES);
  return { definition: brief(definition, MAX_DEFINITION_BYTES), ...(description && { description }) };
}

async function unknownName(name: string, index: SchemaIndex): Promise<OperationError> {
  const all = await index.find(name);
  const alike = all.filter(({ member }) => (member !== undefined) === name.includes('.'));
  const found = [...new Set([...alike, ...all])].slice(0, MAX_SUGGESTIONS);
  const nearest = found.map(({ coordinate }) => brief(coordinate, MAX_NAME_BYTES)).join(', ');
  const advice = nearest ? `The nearest are: ${nearest}.` : 'Look for it with search_schema.';
  return new OperationError('arguments', `No type or field is named "${brief(name, MAX_NAME_BYTES)}". ${advice}`);
}
