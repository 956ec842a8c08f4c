// Everything that a free-form request must pass before it is sent.
import {
  type ASTVisitor,
  ExecutableDefinitionsRule,
  GraphQLError,
  type GraphQLSchema,
  getVariableValues,
  LoneAnonymousOperationRule,
  type NameNode,
  NoFragmentCyclesRule,
  parse,
  specifiedRules,
  typeFromAST,
  UniqueFragmentNamesRule,
  UniqueOperationNamesRule,
  type ValidationContext,
  validate,
} from 'graphql';
import type { Variables } from '../../runtime/shape/index.js';
import { isObject } from '../../support/index.js';
import { boundSelections, boundText } from './bounds.js';
import { type ChosenOperation, chooseOperation } from './document.js';
import { refuseHiddenMutations } from './hidden-mutations.js';
import { refuseLostDigits } from './lost-digits.js';
import { brief } from './page.js';
import { hasHiddenParts } from './shown-schema.js';

interface Request {
  query: string;
  /** They are checked only if they are given. */
  variables?: Variables | undefined;
  operationName?: string | undefined;
}

export type CheckedRequest = { chosen: ChosenOperation } | { errors: string[] };

/** With the line that says there are more, it is as many as an error of the runtime lists. */
const MAX_ERRORS = 9;
const MAX_ERROR_BYTES = 360;
const MAX_QUOTED_BYTES = 100;
const QUOTED = /(?<!\\)"[^"\\]*(?:\\.[^"\\]*)*"/g;

/** What must hold of the whole document before one operation can be chosen and measured. */
const DOCUMENT_RULES = [
  ExecutableDefinitionsRule,
  UniqueOperationNamesRule,
  LoneAnonymousOperationRule,
  UniqueFragmentNamesRule,
  NoFragmentCyclesRule,
];

export function checkRequest(schema: GraphQLSchema, { query, variables, operationName }: Request): CheckedRequest {
  const options = { maxErrors: MAX_ERRORS };
  try {
    boundText(query, JSON.stringify(variables ?? {}));
    const whole = parse(query);
    refuse(validate(schema, whole, DOCUMENT_RULES, options));

    const chosen = chooseOperation(schema, whole, operationName || undefined);
    boundSelections(chosen);
    refuse(validate(schema, chosen.document, [CallableRule, ...specifiedRules], options));
    refuseHiddenMutations(schema, chosen);

    if (variables) checkVariables(schema, chosen, variables);
    return { chosen };
  } catch (error) {
    if (error instanceof GraphQLError) return { errors: [describeError(error)] };
    if (error instanceof AggregateError) return { errors: error.errors.map(describeError) };
    throw error;
  }
}

/** Refuses what is valid GraphQL, but cannot be answered in one result. */
function CallableRule(context: ValidationContext): ASTVisitor {
  // The runtime keeps `__errors` for itself, and `__proto__` is no ordinary key.
  function refuseReserved(name: NameNode | undefined): void {
    if (!name?.value.startsWith('__')) return;
    context.reportError(new GraphQLError('Names that start with "__" are reserved. Choose another.', { nodes: name }));
  }

  return {
    OperationDefinition(node) {
      if (node.operation === 'subscription') {
        throw new GraphQLError('Subscriptions cannot be run here. Use a query.', { nodes: node });
      }
      if (!context.getSchema().getRootType(node.operation)) {
        throw new GraphQLError(`This API has no ${node.operation} type.`, { nodes: node });
      }
    },
    Directive(node) {
      const { value } = node.name;
      if (value !== 'defer' && value !== 'stream') return;
      context.reportError(new GraphQLError(`A result comes whole, so leave @${value} out.`, { nodes: node }));
    },
    Field(node) {
      refuseReserved(node.alias);
      // The API's own answer might show what is `@inaccessible`.
      if (['__schema', '__type'].includes(node.name.value) && hasHiddenParts(context.getSchema())) {
        const message = 'Introspection cannot be run here. Use search_schema and describe_type.';
        context.reportError(new GraphQLError(message, { nodes: node }));
      }
    },
    VariableDefinition: ({ variable }) => refuseReserved(variable.name),
  };
}

function checkVariables(schema: GraphQLSchema, { operation }: ChosenOperation, variables: Variables): void {
  const definitions = operation.variableDefinitions ?? [];
  const declared = new Set(definitions.map(({ variable }) => variable.name.value));
  const unknown = Object.keys(variables).filter((name) => !declared.has(name));
  if (unknown.length > 0) {
    throw new GraphQLError(`The operation does not declare these variables: ${unknown.join(', ')}.`);
  }
  // graphql-js would take an inherited `constructor` for an input field of that name.
  const bare = (_key: string, value: unknown): unknown =>
    isObject(value) ? Object.setPrototypeOf(value, null) : value;
  const values = JSON.parse(JSON.stringify(variables), bare);
  refuse(getVariableValues(schema, definitions, values, { maxErrors: MAX_ERRORS }).errors);
  for (const { variable, type } of definitions) {
    refuseLostDigits(values[variable.name.value], typeFromAST(schema, type), `$${variable.name.value}`);
  }
}

function refuse(errors: readonly GraphQLError[] = []): void {
  if (errors.length > 0) throw new AggregateError(errors);
}

function describeError({ message, locations: [at] = [] }: GraphQLError): string {
  return `${at ? `${at.line}:${at.column}: ` : ''}${withoutMiddle(message.replace(QUOTED, (text) => brief(text, MAX_QUOTED_BYTES)))}`;
}

/** A message may quote a large object, and says what is wrong with it at its end. */
function withoutMiddle(message: string): string {
  if (Buffer.byteLength(message) <= MAX_ERROR_BYTES) return brief(message, MAX_ERROR_BYTES);
  const half = MAX_ERROR_BYTES / 2;
  return `${brief(message, half)}${brief(message.slice(-half).toWellFormed(), half)}`;
}
