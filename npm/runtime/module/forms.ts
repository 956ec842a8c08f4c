// The schemas that alternative objects give to one key.
import * as z from 'zod';
import { once } from './lazy.js';

export interface Forms {
  schemas: z.ZodType[];
  isLeaf: boolean;
  /** The same for the keys of these schemas, where they are objects or lists of them. */
  within(): Map<string, Forms>;
}

/** By refinement, since that is what an object takes over from a fragment. */
const branchesByCheck = new WeakMap<object, z.ZodObject[]>();

export function withBranches(
  common: object,
  branches: object[],
  checkBranches: (value: Record<string, unknown>, context: z.RefinementCtx) => void,
): z.ZodType {
  const check = z.superRefine(checkBranches);
  branchesByCheck.set(check, branches as z.ZodObject[]);
  return (common as z.ZodObject).check(check);
}

export function formsByKey(alternatives: z.ZodObject[]): Map<string, Forms> {
  const branchesOf = ({ def }: z.ZodObject) => def.checks?.flatMap((check) => branchesByCheck.get(check) ?? []) ?? [];
  const found = new Map<string, Set<z.ZodType>>();
  for (const { shape } of new Set([...alternatives, ...alternatives.flatMap(branchesOf)])) {
    for (const [key, schema] of Object.entries(shape)) found.set(key, (found.get(key) ?? new Set()).add(schema));
  }
  return new Map([...found].map(([key, schemas]) => [key, formsOf([...schemas])]));
}

const soleForms = new WeakMap<z.ZodType, Forms>();

export function soleForm(schema: z.ZodType): Forms {
  const forms = soleForms.get(schema) ?? formsOf([schema]);
  soleForms.set(schema, forms);
  return forms;
}

function formsOf(schemas: z.ZodType[]): Forms {
  const objects = schemas.flatMap(objectIn);
  return { schemas, isLeaf: objects.length === 0, within: once(() => formsByKey(objects)) };
}

function objectIn(schema: z.core.$ZodType): z.ZodObject[] {
  if (schema instanceof z.ZodObject) return [schema];
  const isWrapper = schema instanceof z.ZodOptional || schema instanceof z.ZodNullable || schema instanceof z.ZodArray;
  return isWrapper ? objectIn(schema.unwrap()) : [];
}
