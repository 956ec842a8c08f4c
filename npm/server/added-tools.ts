import { DESCRIBE_FIELDS, DESCRIBE_INPUT_TYPE } from '../toolset/index.js';

/** The names of the tools that the server may add to the team's, for a model to call. */
export const ADDED_TOOLS = {
  search: 'search_tools',
  describe: 'describe_tool',
  describeInputType: DESCRIBE_INPUT_TYPE,
  describeFields: DESCRIBE_FIELDS,
  callRead: 'call_read_tool',
  callWrite: 'call_write_tool',
  runScript: 'run_script',
  describeForScript: 'describe_script_tools',
} as const;
