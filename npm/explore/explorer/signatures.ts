// The parts of a schema as single lines that read like SDL.
import {
  type GraphQLArgument,
  type GraphQLEnumValue,
  type GraphQLField,
  type GraphQLInputField,
  type GraphQLNamedType,
  isEnumType,
  isInputObjectType,
  isInterfaceType,
  isNamedType,
  isObjectType,
  isUnionType,
  print,
} from 'graphql';
import { defaultLiteral } from '../../engine/schema.js';
import { brief } from './page.js';

export type Member = GraphQLField<unknown, unknown> | GraphQLArgument | GraphQLInputField | GraphQLEnumValue;

const SUMMARY_BYTES = 120;
const MAX_ARGUMENTS_LENGTH = 600;

export function membersOf(type: GraphQLNamedType): readonly Member[] {
  if (isEnumType(type)) return type.getValues();
  return isObjectType(type) || isInterfaceType(type) || isInputObjectType(type) ? Object.values(type.getFields()) : [];
}

/** A member's starts with the type of its coordinate. */
export function signatureAt(coordinate: string, element: GraphQLNamedType | Member): string {
  return isNamedType(element) ? typeSignature(element) : `${coordinate.split('.')[0]}.${memberSignature(element)}`;
}

function typeSignature(type: GraphQLNamedType): string {
  if (isObjectType(type)) return `type ${type.name}`;
  if (isInterfaceType(type)) return `interface ${type.name}`;
  if (isUnionType(type)) return `union ${type.name}`;
  if (isEnumType(type)) return `enum ${type.name}`;
  if (isInputObjectType(type)) return `input ${type.name}${type.isOneOf ? ' @oneOf' : ''}`;
  return `scalar ${type.name}`;
}

export function memberSignature(member: Member): string {
  const deprecation = member.deprecationReason == null ? '' : ' @deprecated';
  if (!('type' in member)) return member.name + deprecation;
  if (!('args' in member)) {
    const literal = defaultLiteral(member);
    return `${member.name}: ${member.type}${literal ? ` = ${print(literal)}` : ''}${deprecation}`;
  }
  const all = member.args.map(memberSignature).join(', ');
  const shown = all.length > MAX_ARGUMENTS_LENGTH ? `…${member.args.length} arguments` : all;
  return `${member.name}${shown && `(${shown})`}: ${member.type}${deprecation}`;
}

export function withSummary(signature: string, about: GraphQLNamedType | Member, maxBytes = SUMMARY_BYTES): string {
  const summary = brief(textOf(about), maxBytes);
  return summary ? `${signature} # ${summary}` : signature;
}

/** The reason for a deprecation comes first, since it says what to use instead. */
export function textOf(about: GraphQLNamedType | Member): string {
  const reason = 'deprecationReason' in about && about.deprecationReason;
  return [reason && `Deprecated: ${reason}`, about.description].filter(Boolean).join(' ');
}
