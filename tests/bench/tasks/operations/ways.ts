// The three ways to do a task.
import type { CallTool } from '../connection.js';
import type { Task } from './tasks.js';

export interface Way {
  title: string;
  /** The plugin's option. */
  projection?: true;
  /** The server's option. */
  scripts?: true;
  answer(task: Task, callTool: CallTool): Promise<unknown>;
}

export const PLAIN: Way = {
  title: 'plain',
  answer: (task, callTool) => task.byCalls((name, args) => callTool(name, args)),
};

export const PROJECTION: Way = {
  title: 'projection',
  projection: true,
  answer: (task, callTool) => task.byCalls((name, args, fields) => callTool(name, { ...args, fields })),
};

export const SCRIPT: Way = {
  title: 'script',
  scripts: true,
  async answer({ script: code }, callTool) {
    await callTool('describe_script_tools', { names: code.match(/(?<=tools\.)\w+/g) });
    return (await callTool<{ result: unknown }>('run_script', { code })).result;
  },
};
