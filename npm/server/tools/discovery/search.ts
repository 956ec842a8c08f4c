// `search_tools` and `describe_tool`, which stand in for the list under `discovery: 'search'`.
import type { OperationError, ResultData } from '../../../runtime/index.js';
import { clip, createTextIndex } from '../../../runtime/support/index.js';
import { callToolFor, type ServedTool } from '../served-tool.js';
import { type LookUpTool, lookUpTool, unknownName } from './built-in.js';

const MAX_RESULTS = 10;
const MAX_SUMMARY_LENGTH = 200;

export interface ToolSearch {
  tools: LookUpTool[];
  unknownTool(name: string, visible: readonly ServedTool[]): Promise<OperationError>;
}

export function createToolSearch(allowed: readonly ServedTool[]): ToolSearch {
  const findNames = createTextIndex(() =>
    allowed.map((tool) => {
      const { title = '', description = '' } = tool.about();
      return { name: tool.name, text: `${title}\n${description}` };
    }),
  );

  async function find(query: string, visible: readonly ServedTool[]): Promise<ServedTool[]> {
    const byName = new Map(visible.map((tool) => [tool.name, tool]));
    return (await findNames(query, (name) => byName.has(name))).map((name) => byName.get(name) as ServedTool);
  }

  async function unknownTool(name: string, visible: readonly ServedTool[]): Promise<OperationError> {
    const nearest = (await find(name, visible)).map((tool) => tool.name);
    return unknownName('tool', name, nearest);
  }

  const search = lookUpTool({
    name: 'search_tools',
    title: 'Search tools',
    description:
      "This server's tools are not listed: start here. Finds those whose names and descriptions best match " +
      `some words, up to ${MAX_RESULTS}.`,
    parameter: ['query', 'A few keywords for the thing and the action, such as "order cancel"'],
    isOffered: () => true,
    async answer(query, visible) {
      // With no words to go by, the first tools at least show what the API is about.
      const found = query.trim() === '' ? visible : await find(query, visible);
      return {
        tools: found.slice(0, MAX_RESULTS).map(summaryOf),
        ...(found.length === 0 && { note: 'Nothing matches. Try other words, or an empty query for some examples.' }),
        ...(found.length > MAX_RESULTS && { more: found.length - MAX_RESULTS }),
      };
    },
  });

  const describe = lookUpTool({
    name: 'describe_tool',
    title: 'Describe a tool',
    description: "Shows a tool's whole description, the schema of its arguments, and which tool to call it with.",
    parameter: ['name', 'A name from search_tools'],
    isOffered: () => true,
    async answer(name, visible) {
      const tool = visible.find((it) => it.name === name);
      if (!tool) throw await unknownTool(name, visible);
      const { description, annotations, inputSchema } = tool.describe();
      return { name, description, annotations, callWith: callToolFor(tool), inputSchema };
    },
  });

  return { tools: [search, describe], unknownTool };
}

function summaryOf(tool: ServedTool): ResultData {
  const { title, description = title ?? '' } = tool.about();
  return { name: tool.name, description: clip(description, MAX_SUMMARY_LENGTH), callWith: callToolFor(tool) };
}
