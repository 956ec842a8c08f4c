// Whether the API still takes every argument that a tool does. A valid document says nothing of what is inside a variable.
import {
  type GraphQLInputObjectType,
  type GraphQLInputType,
  type GraphQLLeafType,
  type GraphQLSchema,
  getNullableType,
  getVariableValues,
  isEnumType,
  isInputObjectType,
  isInputType,
  isListType,
  isNonNullType,
  isRequiredInputField,
  isScalarType,
  isSpecifiedScalarType,
  type OperationDefinitionNode,
  typeFromAST,
} from 'graphql';
import type { Operation } from '../../runtime/operation/index.js';
import { type InputShape, resolved, type ScalarShape, type Shape, withoutNull } from '../../runtime/shape/index.js';
import { valueAt } from '../../support/index.js';
import type { Report } from './findings.js';

/** A value of each kind that only a type of that kind, or a wider one, takes. */
const SAMPLES: Partial<Record<Shape['kind'], unknown>> = {
  string: 'any text',
  id: 'any text',
  int: 1,
  float: 0.5,
  boolean: true,
};

export function checkArguments(
  { variables, bindings }: Operation,
  { variableDefinitions = [] }: OperationDefinitionNode,
  schema: GraphQLSchema,
  report: Report,
): void {
  /** It grows as it is read. Input types refer to each other in long chains, and in cycles. */
  const objects: [InputShape, GraphQLInputObjectType][] = [];
  const seen = new Map<InputShape, Set<GraphQLInputObjectType>>();

  function compare(place: string, whole: GraphQLInputType, wrapped: Shape, level = whole): void {
    const [shape, type] = [withoutNull(wrapped), getNullableType(level) as GraphQLInputType];
    const changed = `${place} is now of type ${whole}`;
    if (isNonNullType(level) && resolved(wrapped).kind === 'nullable')
      report('failure', `${changed}, and the tool takes null there.`);

    // An API takes one item for a list.
    if (isListType(type)) compare(place, whole, shape.kind === 'list' ? shape.item : shape, type.ofType);
    else if (shape.kind === 'scalar' || (isScalarType(type) && !isSpecifiedScalarType(type))) {
      if (shape.kind !== 'scalar' || !isOfScalar(shape, `${type}`))
        report('unsure', `${changed}, which may not take the values that the tool does.`);
    } else if (shape.kind === 'input' && isInputObjectType(type)) {
      if (!seen.get(shape)?.has(type)) objects.push([shape, type]);
      seen.set(shape, (seen.get(shape) ?? new Set()).add(type));
    } else if (shape.kind === 'enum' && isEnumType(type)) {
      for (const name of shape.values) checkOffer(`the enum value ${type}.${name}`, type.getValue(name));
    } else if (isInputObjectType(type) || !valuesOf(shape).every((value) => takes(type as GraphQLLeafType, value))) {
      report('failure', `${changed}, which does not take the values that the tool does.`);
    }
  }

  function checkOffer(what: string, live: { deprecationReason?: string | null | undefined } | null | undefined): void {
    if (!live) report('failure', `The tool offers ${what}, which is gone.`);
    else if (live.deprecationReason != null)
      report('deprecated', `The tool offers ${what}, which is deprecated. ${live.deprecationReason}`);
  }

  function compareObjects({ fields, oneOf }: InputShape, type: GraphQLInputObjectType): void {
    const live = type.getFields();
    for (const [name, { shape }] of Object.entries(fields)) {
      checkOffer(`the input field ${type}.${name}`, live[name]);
      if (live[name]) compare(`${type}.${name}`, live[name].type, shape);
    }
    for (const { name } of Object.values(live).filter(isRequiredInputField)) {
      if (valueAt(fields, [name]) && !fields[name]?.optional) continue;
      const fault = Object.hasOwn(fields, name) ? 'lets it be left out' : 'does not offer it';
      report('failure', `The input field ${type}.${name} is required, and the tool ${fault}.`);
    }
    if (type.isOneOf && !oneOf && Object.keys(fields).length > 1)
      report('failure', `${type} takes exactly one field, and the tool takes several.`);
  }

  const { fields } = resolved(variables) as InputShape;
  for (const definition of variableDefinitions) {
    const [name, type] = [definition.variable.name.value, typeFromAST(schema, definition.type)];
    // The document's own check reports this.
    if (!isInputType(type)) continue;
    const binding = bindings.find(({ variable }) => variable === name);
    const shape = binding?.shape ?? (Object.hasOwn(fields, name) ? fields[name]?.shape : undefined);
    if (binding && 'value' in binding.from) {
      // Its errors quote the value, which may be a secret.
      if (getVariableValues(schema, [definition], { [name]: binding.from.value }).errors)
        report('failure', `The fixed value of $${name} is no longer of type ${type}.`);
    } else if (shape) compare(`$${name}`, type, shape);
  }
  for (const pair of objects) compareObjects(...pair);
}

/** The engine puts bounds on a copy of the scalar, which it names as in `Money_refund_amount`. */
function isOfScalar({ name = '', bounds }: ScalarShape, scalar: string): boolean {
  return bounds ? name.startsWith(`${scalar}_`) : name === scalar;
}

function valuesOf(shape: Shape): readonly unknown[] {
  return shape.kind === 'enum' ? shape.values : ('enum' in shape && shape.enum) || [SAMPLES[shape.kind]];
}

function takes(type: GraphQLLeafType, value: unknown): boolean {
  try {
    return type.parseValue(value) !== undefined;
  } catch {
    return false;
  }
}
