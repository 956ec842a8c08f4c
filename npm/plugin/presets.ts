/** The host gives every plugin one of these options of its own, set or not. */
const HOST_OPTIONS = ['importExtension', 'emitLegacyCommonJSImports'];

/**
 * The host does not say that a preset is in use, so each is known by its effect on the config. The client preset
 * passes on only the options that it lists, and so would drop the plugin's. The other adds the fragments of other files.
 */
export function refusePresets(config: object, siblings: string[]): void {
  const isClient = siblings.includes('typed-document-node') && !HOST_OPTIONS.some((option) => option in config);
  const isNearOperationFile = 'fragmentImports' in config && 'externalFragments' in config;
  if (!isClient && !isNearOperationFile) return;
  const preset = isClient ? 'client' : 'near-operation-file';
  throw new Error(
    `graphql-codegen-mcp: error: the plugin writes one module, so it cannot run inside the ${preset} preset\n` +
      '  help: give it an output of its own under `generates`: `src/tools.ts: { plugins: [graphql-codegen-mcp] }`',
  );
}
