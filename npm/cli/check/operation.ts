// What a live schema means for one operation: for its document, for the arguments that its tool offers, and for its result.
import {
  FieldsOnCorrectTypeRule,
  FragmentsOnCompositeTypesRule,
  type GraphQLSchema,
  KnownArgumentNamesRule,
  KnownTypeNamesRule,
  NoDeprecatedCustomRule,
  type OperationDefinitionNode,
  PossibleFragmentSpreadsRule,
  ProvidedRequiredArgumentsRule,
  parse,
  ScalarLeafsRule,
  specifiedDirectives,
  type ValidationRule,
  ValuesOfCorrectTypeRule,
  VariablesAreInputTypesRule,
  VariablesInAllowedPositionRule,
  validate,
  visit,
} from 'graphql';
import type { Operation } from '../../runtime/operation/index.js';
import { checkArguments } from './arguments.js';
import type { Finding, Report } from './findings.js';
import { checkRefusals, checkResult } from './result.js';
import { createSelector } from './selections.js';

/** Those that depend on the schema. Servers differ on which fields can be merged, so that rule is not here. */
const RULES: ValidationRule[] = [
  KnownTypeNamesRule,
  FragmentsOnCompositeTypesRule,
  VariablesAreInputTypesRule,
  ScalarLeafsRule,
  FieldsOnCorrectTypeRule,
  PossibleFragmentSpreadsRule,
  KnownArgumentNamesRule,
  ValuesOfCorrectTypeRule,
  ProvidedRequiredArgumentsRule,
  VariablesInAllowedPositionRule,
];

export function checkOperation(operation: Operation, schema: GraphQLSchema): Finding[] {
  const findings = new Map<string, Finding>();
  const report: Report = (severity, message) => void findings.set(message, { severity, message });
  const document = parse(operation.text, { noLocation: true });
  const definition = document.definitions[0] as OperationDefinitionNode;
  const root = schema.getRootType(definition.operation);
  if (!root) return [{ severity: 'failure', message: `The API has no ${definition.operation} type.` }];

  for (const { message } of validate(schema, document, RULES)) report('failure', message);
  for (const { message } of validate(schema, document, [NoDeprecatedCustomRule])) report('deprecated', message);
  visit(document, {
    Directive({ name: { value } }) {
      if (schema.getDirective(value) || specifiedDirectives.some(({ name }) => name === value)) return;
      report('unsure', `The API does not list the directive @${value}, and many servers refuse one that they do not.`);
    },
  });
  checkArguments(operation, definition, schema, report);
  const selector = createSelector(document, schema);
  const whole = { type: root, selectionSets: [definition.selectionSet] };
  checkResult(operation.result, whole, selector, report);
  if (operation.type === 'mutation') checkRefusals(operation.rules.refusals ?? [], whole, selector, report);
  return [...findings.values()];
}
