// The least that a team would write by hand for the clinic's search: it checks no result, and has no guard.
import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';

const [query, endpoint] = process.argv.slice(2);
const server = new McpServer({ name: 'bare', version: '1' });
server.registerTool('SearchClinicByCity', { inputSchema: z.object({ cityName: z.string() }) }, async (variables) => {
  const body = JSON.stringify({ query, operationName: 'searchClinicByCity', variables });
  const response = await fetch(endpoint, { method: 'POST', headers: { 'content-type': 'application/json' }, body });
  const { data } = await response.json();
  return { content: [{ type: 'text', text: JSON.stringify(data) }], structuredContent: data };
});
await server.connect(new StdioServerTransport());
