// The GraphQL Code Generator plugin: it adapts the host's arguments for the engine.
import type { GraphQLSchema } from 'graphql';
import { byName, type DocumentFile, isThisPackage, type Options } from '../codegen/index.js';
import type { McpPluginConfig } from '../engine/config.js';
import { generate } from '../engine/index.js';
import { announced, withOutputHost } from '../engine/output.js';
import { refuseGarbledDocuments } from './encoding.js';
import { checkOtherOutputs } from './other-outputs.js';
import { createSources } from './positions.js';
import { refusePresets } from './presets.js';
import { markedDocument } from './transform.js';

export type * from '../engine/config.js';
export { removeMcpDirectives as transform } from './transform.js';

/** The host awaits this before it calls `plugin`. */
export function validate(schema: GraphQLSchema, files: DocumentFile[]): Promise<void> {
  return checkOtherOutputs(schema, files);
}

// There is no `addToSchema`: it slows the whole command on a large schema, and the engine checks our directives.
export function plugin(
  schema: GraphQLSchema,
  files: DocumentFile[],
  config: McpPluginConfig,
  info?: { allPlugins?: Options[] | undefined },
): string {
  const siblings = Object.keys(byName(info?.allPlugins)).filter((name) => !isThisPackage(name));
  refusePresets(config, siblings);
  refuseGarbledDocuments(files);

  const { placer, sourceLine } = createSources();
  const documents = files.flatMap((file) => {
    const document = markedDocument(file);
    return document ? { document, isExternal: file.type === 'external', place: placer(file.location) } : [];
  });
  const output = withOutputHost(config, { siblings, sourceLine }, (host) =>
    generate({ schema, documents, config, host }),
  );
  return announced(output, config);
}
