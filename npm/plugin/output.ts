// What else writes to the plugin's output file.

/** One key: the plugin's name, with its config. */
export type ConfiguredPlugin = Record<string, unknown>;

export function pluginNames(plugins: ConfiguredPlugin[]): string[] {
  return plugins.flatMap((plugin) => Object.keys(plugin).slice(0, 1));
}

/** The host does not say that a preset is in use, so each is known by what it adds to the config. */
export function refusePresets(config: object, plugins: string[]): void {
  const isClient = 'inlineFragmentTypes' in config && plugins[0] === 'add' && plugins.includes('typed-document-node');
  const isNearOperationFile = 'fragmentImports' in config && 'externalFragments' in config;
  // The client preset passes on none of the user's options, and always this one.
  const preset = isNearOperationFile ? 'near-operation-file' : isClient && Object.keys(config).length === 1 && 'client';
  if (!preset) return;
  throw new Error(
    `graphql-codegen-mcp: error: the plugin writes one module, so it cannot run inside the ${preset} preset\n` +
      '  help: give it an output of its own under `generates`: `src/tools.ts: { plugins: [graphql-codegen-mcp] }`',
  );
}
