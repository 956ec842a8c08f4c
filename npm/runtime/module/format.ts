/** Goes up when the runtime no longer fits older modules and manifests. crate/src/emit/tool_data.rs has the same number. */
const FORMAT = 4;

/** A module's first statement. */
export function requireFormat(format: number, output: 'module' | 'manifest' = 'module'): void {
  if (format === FORMAT) return;
  throw new Error(
    `Another version of graphql-codegen-mcp generated this ${output}. Run \`npx graphql-codegen\` to regenerate it.`,
  );
}
