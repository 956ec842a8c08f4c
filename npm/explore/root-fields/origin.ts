// What a server's search may say of the root fields that have no tool.
import type { ListedField, SkippedField } from '../../engine/root-fields.js';
import type { RootFieldOrigin } from '../../runtime/call/index.js';

export function originOf(fields: readonly ListedField[], skipped: readonly SkippedField[]): RootFieldOrigin {
  const names = new Set(fields.map(({ name }) => name));
  // Some APIs have a subscription for each query, and naming those would only crowd every search.
  const isTwin = ({ operationType, coordinate }: SkippedField): boolean =>
    operationType === 'subscription' && names.has(coordinate.split('.')[1] as string);
  return {
    toolCount: fields.length,
    skipped: skipped
      .filter((field) => !isTwin(field))
      .map(({ operationType, coordinate, toolName, description, reason, scopes }) => ({
        coordinate,
        description: description ?? '',
        reason,
        // Whoever may read may hear of a subscription.
        access: {
          type: operationType === 'mutation' ? 'mutation' : 'query',
          toolName,
          scopes: scopes.map((anyOf) => ({ anyOf })),
        },
      })),
  };
}
