// Whether a tool still takes every answer that the API may give. The runtime's own reader judges each leaf.
import {
  type GraphQLLeafType,
  type GraphQLOutputType,
  getNamedType,
  getNullableType,
  isEnumType,
  isLeafType,
  isListType,
  isNonNullType,
} from 'graphql';
import type { Rule, Steps } from '../../runtime/operation/index.js';
import {
  commonFields,
  type ObjectShape,
  objectIn,
  possibleFieldsOf,
  readAnswer,
  resolved,
  type Shape,
  unionsOf,
  withoutNull,
} from '../../runtime/shape/index.js';
import type { Report } from './findings.js';
import type { Selected, SelectedField, Selector } from './selections.js';

const SAMPLES = new Map(Object.entries({ String: 'text', ID: 'text', Int: 1, Float: 0.5, Boolean: true }));

export function checkResult(result: Shape, whole: Selected, select: Selector, report: Report): void {
  const isNew = createSeen();

  /** A value passes if any of the shapes takes it, as it does where no `__typename` picks a branch. */
  function compare(field: SelectedField, wrapped: readonly Shape[], isFile: boolean, level = field.type): void {
    const [shapes, type] = [wrapped.map(withoutNull), getNullableType(level) as GraphQLOutputType];
    const changed = `${field.coordinate} is now of type ${field.type}`;
    const refuse = (what: string): void => report('failure', `${changed}, and the tool refuses ${what} there.`);
    if (!isNonNullType(level) && !wrapped.some((shape) => resolved(shape).kind === 'nullable')) refuse('null');

    const items = shapes.flatMap((shape) => (shape.kind === 'list' ? shape.item : []));
    if (isListType(type)) {
      if (items.length > 0) compare(field, items, isFile, type.ofType);
      else if (!takes(shapes, [])) refuse('a list');
    } else if (items.length === shapes.length) refuse('anything but a list');
    else if (!isLeafType(type)) compareObjects(field, shapes);
    else if (!shapes.some((shape) => shape.kind === 'scalar' && shape.name === type.name)) {
      const sample = sampleOf(type);
      if (sample !== undefined && !takes(shapes, sample)) refuse('such a value');
      // `@mcpFile` is the team's word that a custom scalar is text.
      if (sample === undefined && !isFile && ![...SAMPLES.values(), [], {}].every((value) => takes(shapes, value)))
        report('unsure', `${changed}, whose values the tool may refuse.`);
    }
  }

  function compareObjects(selected: Selected, shapes: readonly Shape[]): void {
    // With no object, the document lacks a selection, which its own check reports.
    const objects = shapes.flatMap((shape) => objectIn(shape) ?? []);
    if (!isNew([getNamedType(selected.type), ...objects, ...selected.selectionSets])) return;
    for (const [member, fields] of select(selected)) {
      const branches = objects.flatMap((object) => branchesOf(object, member.name));
      for (const [key, field] of fields) {
        const found = shapesAt(key, branches, objects);
        const isFile = [...objects, ...branches].some((holder) => commonFields(holder).get(key)?.file);
        if (field && found.length > 0) compare(field, found, isFile);
      }
      // A member that has left an interface no longer gets what is selected on that.
      const holders = objects.length === 1 && isNamedIn(objects, member.name) ? [...objects, ...branches] : [];
      for (const [key, { shape, optional }] of holders.flatMap((holder) => [...commonFields(holder)])) {
        if (!fields.has(key) && !optional && shape.kind !== 'nullable')
          report('failure', `The operation no longer selects ${key} on ${member}, and the tool needs it there.`);
      }
    }
  }

  compareObjects(whole, [result]);
}

/** A write fails on a member or an enum value that is new just where the API tells of a refusal. */
export function checkRefusals(rules: readonly Rule[], whole: Selected, select: Selector, report: Report): void {
  function namesAt(selected: Selected, [step, ...rest]: Steps, on?: string): [type: string, name: string][] {
    if (typeof step === 'object') return namesAt(selected, rest, step.on);
    const type = getNamedType(selected.type);
    if (isEnumType(type)) return type.getValues().map(({ name }) => [type.name, name]);
    const members = select(selected).filter(([{ name }]) => name === (on ?? name));
    if (step === undefined) return members.map(([{ name }]) => [type.name, name]);
    return members.flatMap(([, fields]) => fields.get(step) ?? []).flatMap((field) => namesAt(field, rest));
  }

  for (const { at, passing, values = [] } of rules) {
    for (const [type, name] of passing ? namesAt(whole, at) : []) {
      if (!passing?.includes(name) && !values.includes(name))
        report('failure', `${type} now has ${name}, and the tool cannot tell whether that is a refusal.`);
    }
  }
}

/** The branches that name this member. */
function branchesOf(object: ObjectShape, member: string): ObjectShape[] {
  return unionsOf(object).flatMap(({ owner: { discriminator = '' }, branches }) =>
    branches.filter((branch) => {
      const typename = commonFields(branch).get(discriminator)?.shape;
      return typename?.kind === 'typename' && typename.names.includes(member);
    }),
  );
}

/** One that no `__typename` names passes for a new member, which may lack fields. */
function isNamedIn(objects: ObjectShape[], member: string): boolean {
  return [...possibleFieldsOf(objects).values()]
    .flat()
    .some((it) => it.kind === 'typename' && it.names.includes(member));
}

function shapesAt(key: string, branches: ObjectShape[], objects: ObjectShape[]): readonly Shape[] {
  return possibleFieldsOf(branches).get(key) ?? possibleFieldsOf(objects).get(key) ?? [];
}

/** Nothing for a custom scalar, whose JSON a schema does not describe. */
function sampleOf(type: GraphQLLeafType): unknown {
  return isEnumType(type) ? type.getValues()[0]?.name : SAMPLES.get(type.name);
}

function takes(shapes: readonly Shape[], value: unknown): boolean {
  return shapes.some((shape) => readAnswer(shape, value, { tolerant: true }).problems.length === 0);
}

/** Fragments and members lead to one place by many routes, which would multiply at each level. */
function createSeen(): (parts: object[]) => boolean {
  const [ids, seen] = [new Map<object, number>(), new Set<string>()];
  return (parts) => {
    for (const part of parts) if (!ids.has(part)) ids.set(part, ids.size);
    const key = parts.map((part) => ids.get(part)).join();
    return !seen.has(key) && Boolean(seen.add(key));
  };
}
