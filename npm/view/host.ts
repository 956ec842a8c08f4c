// The link to the host, and how to read the results that come over it.
import type { CallToolResult } from '@modelcontextprotocol/client';
import { App, applyDocumentTheme, applyHostFonts, applyHostStyleVariables } from '@modelcontextprotocol/ext-apps';
import type { VIEW_DATA_KEY, ViewData } from '../runtime/result/index.js';

export type Result = CallToolResult;

/** Written out, since a value from the runtime would bring its imports into the page. */
const KEY: typeof VIEW_DATA_KEY = 'graphql-codegen-mcp/view';

/** The server has a deadline for each tool, which may be far longer than the SDK's minute. */
const CALL_TIMEOUT_MS = 3_600_000;

/** Gives the document the host's theme, and keeps it so. A cancelled call comes as a failed one. */
export async function connect(onResult: (result: Result, app: App) => void): Promise<App> {
  const app = new App({ name: 'graphql-codegen-mcp', version: '1' });
  function followHost(): void {
    const { theme, styles } = app.getHostContext() ?? {};
    if (theme) applyDocumentTheme(theme);
    if (styles?.variables) applyHostStyleVariables(styles.variables);
    if (styles?.css?.fonts) applyHostFonts(styles.css.fonts);
  }
  app.ontoolresult = (result) => onResult(result, app);
  app.ontoolcancelled = () => onResult(failure('The call was cancelled.'), app);
  app.onhostcontextchanged = followHost;
  await app.connect();
  followHost();
  return app;
}

/** It rejects if no result came, so that the call may or may not have run. */
export function call(app: App, name: string, args: object): Promise<Result> {
  return app.callServerTool({ name, arguments: { ...args } }, { timeout: CALL_TIMEOUT_MS });
}

export function failure(cause: unknown): Result {
  return { isError: true, content: [{ type: 'text', text: cause instanceof Error ? cause.message : String(cause) }] };
}

export function viewDataOf(result: Result): ViewData {
  return (result._meta?.[KEY] as ViewData | undefined) ?? {};
}

/** With the private fields. */
export function dataOf(result: Result): unknown {
  return viewDataOf(result).data ?? result.structuredContent;
}

/** What the model may read. */
export function textOf({ content }: Result): string {
  return content.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n');
}
