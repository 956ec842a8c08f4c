// The MCP server, on stdio: every generated tool, and one written in TypeScript.
import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { createRuntime } from 'graphql-codegen-mcp/runtime';
import * as z from 'zod';
import {
  allMcpTools,
  SearchDoctorScheduleByDoctorIdAndPeriodDocument,
  SearchDoctorScheduleByDoctorIdAndPeriodQueryVariablesSchema,
} from './dataspace-graphql.js';
import { freeSlots } from './free-slots.js';

// On stdio there is one user, whose token for the API comes from the environment.
const token = process.env.CLINIC_API_TOKEN;

const { defaultMcpHandler, execute } = createRuntime({
  endpoint: process.env.CLINIC_API_URL ?? 'http://127.0.0.1:4000/graphql',
  headers: token ? { authorization: `Bearer ${token}` } : {},
  mutations: ['CreateClinic'],
});

const server = new McpServer({ name: 'clinic', version: '1.0.0' });

for (const tool of allMcpTools) server.registerTool(tool.name, tool.config, defaultMcpHandler(tool));

server.registerTool(
  'SearchDoctorFreeSlotsInPeriod',
  {
    description: "Find a doctor's free one-hour slots in a period",
    annotations: { readOnlyHint: true, destructiveHint: false },
    inputSchema: SearchDoctorScheduleByDoctorIdAndPeriodQueryVariablesSchema.shape,
    outputSchema: z.object({
      slots: z.array(z.object({ doctorScheduleId: z.string(), beginDate: z.string(), endDate: z.string() })),
    }),
  },
  async (args) => {
    // If this throws, the SDK hands the error's message to the model as an `isError` result.
    const { searchDoctorSchedule } = await execute(SearchDoctorScheduleByDoctorIdAndPeriodDocument, args);
    const result = { slots: freeSlots(searchDoctorSchedule.elems, args, new Date()) };
    return { content: [{ type: 'text', text: JSON.stringify(result) }], structuredContent: result };
  },
);

await server.connect(new StdioServerTransport());
