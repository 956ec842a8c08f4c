/** Goes up when a module and a runtime no longer fit. crate/src/emit/typescript/builders.rs has the same number. */
const FORMAT = 3;

/** A module's first statement. */
export function requireFormat(format: number): void {
  if (format !== FORMAT) refuseModule();
}

export function refuseModule(): never {
  throw new Error(
    'Another version of graphql-codegen-mcp generated this module. Run `npx graphql-codegen` to regenerate it.',
  );
}
