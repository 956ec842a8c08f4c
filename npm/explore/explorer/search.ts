import type { GraphQLSchema } from 'graphql';
import * as z from 'zod/v4';
import { type CallableTool, localTool } from '../../runtime/call/index.js';
import { offsetArgument, pageOf } from './page.js';
import { elementAt, type FindCoordinates } from './schema-index.js';
import { signatureAt, withSummary } from './signatures.js';

const MAX_MATCHES = 20;

export function searchTool(schema: GraphQLSchema, find: FindCoordinates): CallableTool {
  const spec = {
    name: 'search_schema',
    title: 'Search the schema',
    description:
      "Finds the GraphQL API's types, fields and enum values whose names and descriptions best match some words. " +
      'Start here, then use describe_type.',
    input: () => ({
      query: z.string().describe('A few keywords, such as "order cancel". Empty for the root types'),
      offset: offsetArgument,
    }),
  };
  function lineOf(coordinate: string): string {
    const element = elementAt(schema, coordinate);
    return element ? withSummary(signatureAt(coordinate, element), element) : coordinate;
  }
  return localTool(spec, async ({ query, offset }) => {
    const items = await find(query);
    if (items.length === 0) {
      return { matches: [], note: 'Nothing matches. Try other words, or an empty query for the root types.' };
    }
    return pageOf({}, 'matches', items, lineOf, { offset, maxLines: MAX_MATCHES });
  });
}
