// What `projection` adds to a generated tool: one more argument, which is never sent.

import { isTextList, once, valueAt } from '../../support/index.js';
import { type Action, operationAction } from '../call/index.js';
import type { Operation } from '../operation/index.js';
import {
  type Field,
  type InputShape,
  project,
  type ReadArguments,
  resolved,
  type Shape,
  type Variables,
} from '../shape/index.js';

export interface ProjectionSource {
  argument: string;
  description: string;
}

interface Projected {
  /** The variables, and the paths. */
  arguments: Shape;
  checkPaths(read: ReadArguments): ReadArguments;
  prepare(args: Variables): Action;
}

export function withProjection(operation: Operation, { argument, description }: ProjectionSource): Projected {
  const resolve = once((): Shape => {
    const variables = resolved(operation.variables) as InputShape;
    const paths: Field = { shape: { kind: 'list', item: { kind: 'string' } }, optional: true, description };
    return { ...variables, fields: { ...variables.fields, [argument]: paths } };
  });

  return {
    arguments: { kind: 'named', name: 'arguments', resolve },
    checkPaths(read) {
      const paths = valueAt(read.variables, [argument]);
      if (!isTextList(paths)) return read;
      const unknown = project(operation.result, paths).problems;
      const problems = unknown.map(({ path, message }) => ({ path: [argument, ...path], message }));
      return { ...read, problems: [...read.problems, ...problems] };
    },
    prepare({ [argument]: given = [], ...variables }) {
      const paths = given as string[];
      const keeps = operation.pages.flatMap(({ markers = [], keeps = [] }) => [...markers, ...keeps]);
      const projection = paths.length > 0 ? project(operation.result, paths, keeps) : undefined;
      return { ...operationAction(operation, variables, projection), pathsArgument: argument };
    },
  };
}
