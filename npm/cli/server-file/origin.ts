// The keys that say where one API's tools come from. They stand at the top of the file, or in a group.
import { resolve } from 'node:path';
import * as z from 'zod/v4';
import { byName, type Entries, type Options } from '../../codegen/index.js';
import type { McpPluginConfig } from '../../plugin/index.js';
import { checked, isObject, nonEmptyText, optionsObject, withoutEffect } from '../../support/index.js';

/** As `generateOutput` takes them. */
export interface Sources {
  /** The absolute folder of the server's file, from which the patterns start. */
  cwd: string;
  schema: Options;
  documents: Options;
  config: Options;
}

/** A manifest's path is absolute. */
export type Origin = { sources: Sources; manifest?: undefined } | { manifest: string; sources?: undefined };

export const ORIGIN_KEYS = ['schema', 'documents', 'config', 'manifest'];

/** The engine judges their values. It passes over other keys, since codegen gives it those of other plugins too. */
function configOptions() {
  const any = z.unknown().optional();
  const ofPlugin: Record<Exclude<keyof McpPluginConfig, 'emit'>, typeof any> = {
    include: any,
    tools: any,
    errorsAt: any,
    appliedWhen: any,
    scalarSchemas: any,
    scalars: any,
    pythonScalars: any,
    descriptions: any,
    futureProof: any,
    namingConvention: any,
    typesPrefix: any,
    typesSuffix: any,
    enumPrefix: any,
    enumSuffix: any,
    omitOperationSuffix: any,
    dedupeOperationSuffix: any,
    immutableTypes: any,
    strictScalars: any,
    documentMode: any,
    inputSchemaBudget: any,
    projection: any,
    view: any,
    describeOutput: any,
    outputSchema: any,
    clientProfile: any,
    failOn: any,
  };
  const emit = withoutEffect({ emit: any }, 'has no effect here, since `start` writes no file');
  return optionsObject({ ...ofPlugin, sort: z.boolean().optional() }, emit);
}

function isEntries(value: unknown): boolean {
  return Array.isArray(value) ? value.every(isEntries) : isObject(value) || (typeof value === 'string' && value !== '');
}

/** The keys that go together with those that `given` has. */
export function originOptions(given: Options): z.ZodRawShape {
  const noVariable = [
    (value: unknown) => !JSON.stringify(value ?? '').includes('${'),
    "cannot hold a variable, since those are filled in only in the server's options",
  ] as const;
  if (given.manifest !== undefined) {
    const sources = { schema: z.unknown(), documents: z.unknown(), config: z.unknown() };
    return {
      ...withoutEffect(sources, 'has no effect with `manifest`'),
      manifest: nonEmptyText().refine(...noVariable),
    };
  }
  const pointers = (what: string) =>
    checked(`${what}, or a list of them, unless there is a \`manifest\``, isEntries).refine(...noVariable);
  return {
    schema: pointers('a file, a pattern or a URL'),
    documents: pointers('a file or a pattern'),
    config: configOptions().optional(),
    manifest: z.undefined().optional(),
  };
}

/** `given` has passed `originOptions`. */
export function originOf({ schema, documents, config, manifest }: Options, cwd: string): Origin {
  if (typeof manifest === 'string') return { manifest: resolve(cwd, manifest) };
  const pointers = { schema: byName(schema as Entries), documents: byName(documents as Entries) };
  return { sources: { cwd, ...pointers, config: { ...(config as Options) } } };
}
