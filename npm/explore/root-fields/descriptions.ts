// What the engine says of a group of tools, in the forms that the runtime's builders take.
import type { Described, DescribedTool, SchemaText } from '../../engine/root-fields.js';
import { define } from '../../runtime/index.js';
import type { Definition } from '../../runtime/module/json-schema.js';
import { createValidators, type Validators } from './validators.js';

export interface Descriptions {
  of(toolName: string): DescribedTool;
  /** Parses a schema, with a `Definition` for each `$ref` to one. */
  link(schema: SchemaText): object;
  validators: Validators;
}

export function readDescriptions({ tools, definitions }: Described): Descriptions {
  const defined = new Map<unknown, Definition>(
    Object.entries(definitions).map(([pointer, { key, schema }]) => [pointer, define(key, () => link(schema))]),
  );

  function link(schema: SchemaText): object {
    return JSON.parse(schema, (key, value) => (key === '$ref' && defined.get(value)) || value);
  }

  return { of: (name) => tools[name] as DescribedTool, link, validators: createValidators(definitions, 'input') };
}
