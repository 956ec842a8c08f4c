// What else writes to the plugin's output file.

/** One key: the plugin's name, with its config. */
export type ConfiguredPlugin = Record<string, unknown>;

export function pluginNames(plugins: ConfiguredPlugin[]): string[] {
  return plugins.flatMap((plugin) => Object.keys(plugin).slice(0, 1));
}

/** The host does not say that a preset is in use, so each is known by what it adds to the config. */
export function refusePresets(config: object, plugins: ConfiguredPlugin[]): void {
  const isClient = plugins.some(
    (plugin) => 'unstable_onExecutableDocumentNode' in Object(plugin['typed-document-node']),
  );
  const isNearOperationFile = 'fragmentImports' in config && 'externalFragments' in config;
  if (!isClient && !isNearOperationFile) return;
  const preset = isClient ? 'client' : 'near-operation-file';
  throw new Error(
    `graphql-codegen-mcp: error: the plugin writes one module, so it cannot run inside the ${preset} preset\n` +
      '  help: give it an output of its own under `generates`: `src/tools.ts: { plugins: [graphql-codegen-mcp] }`',
  );
}
