import { log } from '../log.js';
import type { HandlerOptions } from '../options.js';
import { serveCustomTool } from './custom.js';
import { serveExplorerTool } from './explorer.js';
import { serveGeneratedTool } from './generated.js';
import type { Group } from './group.js';
import type { ServedTool } from './served-tool.js';

/** What every major client accepts, which is less than MCP allows. */
const TOOL_NAME = /^[\w-]{1,64}$/;

/** Every tool by its served name, in the order given. It logs those that no caller will be able to use. */
export function buildTable(groups: readonly Group[], options: HandlerOptions): ReadonlyMap<string, ServedTool> {
  const tools = groups.flatMap((group) => group.tools.map((tool) => serveTool(tool, group)));
  const table = new Map<string, ServedTool>();
  for (const tool of tools) {
    const { name } = tool;
    if (!TOOL_NAME.test(name))
      throw new TypeError(`The tool name "${name}" must be 1 to 64 of A-Z, a-z, 0-9, _ and -.`);
    if (table.has(name))
      throw new TypeError(`Two tools are named ${name}. Rename one, or give its group a \`prefix\`.`);
    table.set(name, tool);
  }

  const denied = tools.filter((tool) => tool.denied);
  logTools('These tools are denied, since `mutations` does not allow them', denied);
  const outOfReach = options.auth ? [] : tools.filter((tool) => !tool.denied && tool.scopes.length > 0);
  logTools('These tools are denied, since they need scopes and there is no `auth`', outOfReach);
  return table;
}

function serveTool(tool: Group['tools'][number], group: Group): ServedTool {
  if ('handler' in tool) return serveCustomTool(tool, group);
  return 'document' in tool ? serveGeneratedTool(tool, group) : serveExplorerTool(tool, group);
}

function logTools(reason: string, tools: ServedTool[]): void {
  if (tools.length > 0) log(`${reason}: ${tools.map(({ name }) => name).join(', ')}`);
}
