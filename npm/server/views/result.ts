// What a view gets beside a result. Only here does a private field leave the server.

import type { CallableTool } from '../../runtime/call/index.js';
import { type Done, VIEW_DATA_KEY, type ViewData } from '../../runtime/result/index.js';
import type { Variables } from '../../runtime/shape/index.js';
import { byteLength, wellFormedJson } from '../../support/index.js';
import { ADDED_TOOLS } from '../added-tools.js';
import { layoutOf, layoutOfData, pageOf } from './layout.js';
import { nextPage } from './next-page.js';

/** With the result itself, it fits the 10 MiB that the SDK's stdio client reads of a message. */
const MAX_DATA_BYTES = 4 * 1024 * 1024;

export interface ViewedCall {
  name: string;
  tool: CallableTool;
  /** As the client gave them. */
  args: Variables;
  /** The call tool that it came through. */
  via: string | undefined;
}

export function withViewData(result: Done, { name, tool, args, via }: ViewedCall): Done {
  const { whole, sent, verdict } = result;
  const { title } = tool.config;
  const view: ViewData = { tool: name, ...(title && { title }), ...(verdict && { verdict }) };
  const json = whole && wellFormedJson(JSON.stringify(whole));
  const isTooLarge = json !== undefined && byteLength(json) > MAX_DATA_BYTES;
  if (json && !isTooLarge) view.data = JSON.parse(json);

  if (tool.view && sent) {
    const layout = layoutOf(sent.operation);
    view.layout = isTooLarge ? { ...layout, columns: layout.columns.filter((it) => !it.isPrivate) } : layout;
    const page = pageOf(sent.operation);
    const paging = page && nextPage(page, layout.path, sent.variables, whole ?? result.data ?? {});
    const next = paging && { name, arguments: { ...args, ...paging } };
    if (next) view.next = via ? { name: via, arguments: next } : next;
  } else if (tool.view && tool.name !== ADDED_TOOLS.runScript) {
    // A script's own result is for the model.
    view.layout = layoutOfData(result.data);
  }
  const meta = { ...result.meta, [VIEW_DATA_KEY]: { ...view, ...(result.meta?.[VIEW_DATA_KEY] as ViewData) } };
  if (!isTooLarge) return { ...result, meta };
  const note = 'The whole result is too large for its view, so the person sees only what is here. Ask for less.';
  return { ...result, meta, notes: [...(result.notes ?? []), note], json: undefined };
}
