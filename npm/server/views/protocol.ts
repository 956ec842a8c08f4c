// What MCP Apps puts on the wire: how a client says that it has views, and how a tool names one.
import type { InnerContext } from '../../runtime/operation/index.js';
import { valueAt } from '../../support/index.js';

export const VIEW_MIME_TYPE = 'text/html;profile=mcp-app';
export const VIEW_BASE = 'ui://graphql-codegen-mcp/';
export const BUILT_IN_VIEW = `${VIEW_BASE}view.html`;
/** In the session id of a 2025 client that has views. Like the capability, it is only the client's own word. */
export const VIEWS_SESSION_MARK = '.views';

export function takesViews(capabilities: unknown): boolean {
  const types = valueAt(capabilities, ['extensions', 'io.modelcontextprotocol/ui', 'mimeTypes']);
  return Array.isArray(types) && types.includes(VIEW_MIME_TYPE);
}

/**
 * Whether a request's client has views. A 2026 client says so in each request's `_meta`, from which the SDK moves it to
 * the envelope. An older one says so once: stdio keeps that, and over HTTP the session id does. So on the SDK's path,
 * `declared` is the envelope's capabilities, or else the connection's.
 */
export function hasViews({ caller, meta }: Pick<InnerContext, 'caller' | 'meta'>, declared?: unknown): boolean {
  const capabilities = declared ?? meta?.['io.modelcontextprotocol/clientCapabilities'];
  if (capabilities) return takesViews(capabilities);
  return caller?.headers?.get('mcp-session-id')?.includes(VIEWS_SESSION_MARK) ?? false;
}

/** A tool that names a view keeps it. */
export function withBuiltInView<Listed extends { _meta?: Record<string, unknown> | undefined }>(tool: Listed): Listed {
  const ui = { resourceUri: BUILT_IN_VIEW, ...(tool._meta?.ui as object | undefined) };
  return { ...tool, _meta: { ...tool._meta, ui } };
}

/** Of a tool's own file. It goes by the tool, so that it tells nothing of the server's disk. */
export function viewUri(toolName: string): string {
  return `${VIEW_BASE}tools/${encodeURIComponent(toolName)}.html`;
}

/** The listing of a tool that has `view`. */
export function withView<Listed extends { name: string; _meta?: Record<string, unknown> | undefined }>(
  tool: Listed,
  view: true | string,
): Listed {
  if (view === true) return withBuiltInView(tool);
  const ui = { ...(tool._meta?.ui as object | undefined), resourceUri: viewUri(tool.name) };
  return { ...tool, _meta: { ...tool._meta, ui } };
}
