/** Writes to stderr, since stdout is the protocol's on stdio. */
export function log(message: string): void {
  // A message may quote a request, which must not be able to forge a line of the audit log.
  console.error(`graphql-codegen-mcp: ${message.replace(/\p{Cc}+/gu, ' ')}`);
}
