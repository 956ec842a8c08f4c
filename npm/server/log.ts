/** Writes to stderr, since stdout is the protocol's on stdio. */
export function log(message: string): void {
  console.error(`graphql-codegen-mcp: ${message}`);
}
