// Hosts one view as a client would: in a sandbox, under the default CSP of MCP Apps.
import type { CallToolResult, Client, ContentBlock } from '@modelcontextprotocol/client';
import { AppBridge, PostMessageTransport } from '@modelcontextprotocol/ext-apps/app-bridge';
import { h } from '../dom.js';

const DEFAULT_CSP =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; media-src data:";

export interface Shown {
  html: string;
  args: Record<string, unknown>;
  result: Promise<CallToolResult>;
}

export interface Host {
  client: Client;
  theme: 'light' | 'dark';
  /** Takes what a client would give the model. */
  tell(how: string, content: ContentBlock[]): void;
}

export async function showView(place: HTMLElement, shown: Shown, { client, theme, tell }: Host): Promise<AppBridge> {
  const frame = h('iframe', { title: 'The view' });
  frame.sandbox.add('allow-scripts');
  place.replaceChildren(frame);
  const abilities = { serverTools: {}, downloadFile: {}, message: { text: {} }, updateModelContext: { text: {} } };
  const bridge = new AppBridge(null, { name: 'dev', version: '1' }, abilities, { hostContext: { theme } });

  bridge.oninitialized = async () => {
    await bridge.sendToolInput({ arguments: shown.args });
    await bridge.sendToolResult(await shown.result);
  };
  bridge.oncalltool = (request) => client.callTool({ name: request.name, arguments: request.arguments });
  bridge.onsizechange = ({ height }) => frame.style.setProperty('height', `${height}px`);
  bridge.onupdatemodelcontext = async ({ content = [] }) => {
    tell('Context from the view', content);
    return {};
  };
  bridge.onmessage = async ({ content }) => {
    tell('Message from the view', content);
    return {};
  };
  bridge.ondownloadfile = async ({ contents }) => {
    for (const part of contents) if (part.type === 'resource') save(part.resource);
    return { isError: contents.some(({ type }) => type !== 'resource') };
  };

  const inner = frame.contentWindow as Window;
  await bridge.connect(new PostMessageTransport(inner, inner));
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${DEFAULT_CSP}">${shown.html}`;
  return bridge;
}

function save(file: { uri: string } & ({ text: string } | { blob: string })): void {
  const bytes = 'text' in file ? file.text : Uint8Array.from(atob(file.blob), (byte) => byte.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  h('a', { href, download: decodeURIComponent(file.uri.split('/').at(-1) ?? '') }).click();
  URL.revokeObjectURL(href);
}
