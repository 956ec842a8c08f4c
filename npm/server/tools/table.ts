import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import { type Api, type CallableTool, refusalOf } from '../../runtime/call/index.js';
import type { Caller } from '../../runtime/index.js';
import { alternativesOf, log, meetsChoice, once } from '../../support/index.js';
import { checkToolNames } from '../../toolset/index.js';
import { readViewFile, withView } from '../views/index.js';
import type { Group } from './groups.js';

/** A row of the server's table: a tool, and the API that it calls. Making one builds no schema. */
export interface Row {
  /** With the group's prefix. */
  name: string;
  tool: CallableTool;
  api: Api;
  /** By what the tool may do, never by its annotations. */
  mutates: boolean;
  /** It is a mutation that `mutations` does not allow. */
  isDenied: boolean;
  /** Some call of it may need the person's confirmation. */
  mayConfirm: boolean;
  /** What the file of its own view held when the table was made. */
  viewHtml: string | undefined;
  /** It may be called with no token. */
  isPublic: boolean;
  listing(): ListedTool;
}

/** Tools by their served names, in the order given. */
export type Table = ReadonlyMap<string, Row>;

/** The tools that a caller's model may see. */
export type VisibleTo = (caller: Caller) => readonly Row[];

/** It logs the tools that no caller will be able to use. */
export function buildTable(
  groups: readonly Group[],
  { auth, localCaller = {} }: { auth?: object | undefined; localCaller?: Caller | undefined },
): Table {
  const rows = groups.flatMap(({ tools, api }) => tools.map((tool) => rowOf(tool, api)));
  checkToolNames(rows, 'Rename one, or give its group a `prefix`.');

  const denied = rows.filter(({ isDenied }) => isDenied);
  logRows('These tools are denied, since `mutations` does not allow them', denied);
  if (!auth) logOutOfReach(rows, localCaller);
  const closed = auth ? rows.filter(({ tool, isPublic, isDenied }) => tool.public && !isPublic && !isDenied) : [];
  logRows('These public tools need sign-in all the same, since they need scopes or confirmation', closed);
  return new Map(rows.map((row) => [row.name, row]));
}

export function rowOf(tool: CallableTool, api: Api): Row {
  const { access } = tool;
  const name = api.prefix + tool.name;
  // Where `mutations` does not allow a free-form tool, it still runs queries, and then it truly only reads.
  const mutates = access.type === 'any' ? api.allowsMutation(access.toolName) : access.type === 'mutation';

  /** The tool's `config`, with JSON Schemas in place of the Zod ones, which are left unbuilt. */
  function listing(): ListedTool {
    const { config, inputJsonSchema: inputSchema, outputJsonSchema: outputSchema } = tool;
    const { title, description, _meta } = config;
    const hints = access.type === 'any' && { readOnlyHint: !mutates, destructiveHint: mutates };
    const annotations = { ...config.annotations, ...hints };
    const listed = { name, title, description, annotations, inputSchema, outputSchema, _meta };
    const marked = tool.view ? withView(listed, tool.view) : listed;
    return Object.fromEntries(Object.entries(marked).filter(([, value]) => value !== undefined)) as ListedTool;
  }

  const isDenied = refusalOf(api, access, {}) === 'denied';
  const mayConfirm = api.mayConfirm(tool.name, access, mutates);
  const viewHtml = typeof tool.view === 'string' ? readViewFile(name, tool.view) : undefined;
  const isPublic = !!tool.public && !refusalOf(api, access, {}) && !api.alwaysConfirms?.(tool.name, access, mutates);
  return { name, tool, api, mutates, isDenied, mayConfirm, isPublic, viewHtml, listing: once(listing) };
}

function logOutOfReach(rows: Row[], { scopes }: Caller): void {
  const outOfReach = rows.flatMap(({ name, tool, isDenied }) => {
    const lacking = isDenied ? [] : tool.access.scopes.filter((choice) => !meetsChoice(scopes, choice));
    const named = lacking.map((choice) => alternativesOf(choice).join(' or '));
    return named.length > 0 ? { name: `${name} (${named.join(', ')})` } : [];
  });
  const reason =
    'These tools are denied, since there is no `auth`, and no `localCaller` (dev --scope) gives their scopes';
  logRows(reason, outOfReach);
}

function logRows(reason: string, rows: Pick<Row, 'name'>[]): void {
  if (rows.length > 0) log(`${reason}: ${rows.map(({ name }) => name).join(', ')}`);
}
