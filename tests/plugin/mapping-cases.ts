import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';

type Value = Record<string, unknown>;

export interface Values {
  accept: Value[];
  refuse: Value[];
  /** Valid, though an object literal of the type could not say it, such as a key that the server added. */
  acceptAtRunTime: Value[];
  /** Invalid in a way that types cannot tell, such as a number out of range. */
  refuseAtRunTime: Value[];
}

/** A file in `mapping/`. Its operations hold one query or mutation, and any fragments. */
export interface MappingCase {
  name: string;
  schema: string;
  operations: string;
  config?: Record<string, unknown>;
  /** What a server would return for each custom scalar that is not any string. */
  scalarSamples?: Record<string, unknown>;
  /** By default, the tool accepts `{}`. */
  variables: Values;
  result: Values;
}

const folder = new URL('mapping/', import.meta.url);
const defaults: Values = { accept: [{}], refuse: [], acceptAtRunTime: [], refuseAtRunTime: [] };

export const mappingCases: MappingCase[] = readdirSync(folder).map((file) => {
  const written = parse(readFileSync(new URL(file, folder), 'utf8'));
  return {
    ...written,
    name: file.replace(/\.yaml$/, ''),
    variables: { ...defaults, ...written.variables },
    result: { ...defaults, ...written.result },
  };
});

export const accepted = (values: Values) => [...values.accept, ...values.acceptAtRunTime];
export const refused = (values: Values) => [...values.refuse, ...values.refuseAtRunTime];
