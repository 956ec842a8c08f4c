// Views as resources. They are not listed, since a host finds each by its tool, and a model has no use for them.
import { type McpServer, ResourceNotFoundError, ResourceTemplate } from '@modelcontextprotocol/server';
import { BUILT_IN_VIEW, VIEW_BASE, VIEW_MIME_TYPE } from '../views/index.js';

const template = new ResourceTemplate(`${VIEW_BASE}{+path}`, { list: undefined });

export function registerViews(server: McpServer, read: (uri: string) => Promise<string | undefined>): void {
  server.registerResource('tool-views', template, { mimeType: VIEW_MIME_TYPE }, async ({ href: uri }) => {
    const text = await read(uri);
    if (text === undefined) throw new ResourceNotFoundError(uri);
    // The built-in view draws its own, and takes no room when it has nothing to show.
    const prefersBorder = uri !== BUILT_IN_VIEW;
    // With no `csp`, a host gives the view no network.
    return { contents: [{ uri, mimeType: VIEW_MIME_TYPE, text, _meta: { ui: { prefersBorder } } }] };
  });
}
