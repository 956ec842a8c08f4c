// The page of `dev`: a client that calls a tool and shows its view.
import { Client, type ContentBlock, StreamableHTTPClientTransport, type Tool } from '@modelcontextprotocol/client';
import { type AppBridge, getToolUiResourceUri, RESOURCE_MIME_TYPE } from '@modelcontextprotocol/ext-apps/app-bridge';
import { h, isRecord, notice } from '../dom.js';
import { type Host, type Shown, showView } from './frame.js';

const capabilities = { extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: [RESOURCE_MIME_TYPE] } } };
const client = new Client({ name: 'dev', version: '1' }, { capabilities, versionNegotiation: { mode: 'auto' } });
let tools: Tool[] = [];
let shown: Shown | undefined;
let bridge: AppBridge | undefined;

const choice = h('select', { ariaLabel: 'Tool', onchange: choose });
const box = h('textarea', { ariaLabel: 'Arguments', rows: 6, spellcheck: false });
const isDark = h('input', {
  type: 'checkbox',
  checked: matchMedia('(prefers-color-scheme: dark)').matches,
  onchange: paint,
});
const isNarrow = h('input', { type: 'checkbox', id: 'narrow' });
const again = h(
  'button',
  { hidden: true, title: 'As when a conversation is reopened', onclick: () => attempt(show) },
  'Show again',
);
const run = h('button', { className: 'primary', onclick: () => attempt(callTool) }, 'Call');
const stage = h('div', { id: 'stage' });
const told = h('div', { id: 'told', role: 'log' });
document.body.append(
  h(
    'aside',
    { className: 'panel' },
    h('h2', {}, 'Views'),
    h('label', {}, h('small', {}, 'Tool'), choice),
    h('label', {}, h('small', {}, 'Arguments, as JSON'), box),
    h('div', { className: 'actions' }, h('small', {}, 'It calls your real API.'), again, run),
    h('div', {}, h('label', {}, isDark, ' Dark'), h('label', {}, isNarrow, ' 360 px')),
  ),
  h('main', {}, stage, told),
);

const themeOf = (): Host['theme'] => (isDark.checked ? 'dark' : 'light');

function paint(): void {
  document.documentElement.style.colorScheme = themeOf();
  bridge?.setHostContext({ theme: themeOf() });
}

/** The box starts with what was last sent, or else with the names that the tool requires. */
function choose(): void {
  const required = tools.find(({ name }) => name === choice.value)?.inputSchema.required ?? [];
  const blank = JSON.stringify(Object.fromEntries(required.map((name) => [name, null])), null, 2);
  box.value = sessionStorage.getItem(`arguments of ${choice.value}`) ?? blank;
}

function tell(how: string, content: ContentBlock[]): void {
  const text = content.map((part) => (part.type === 'text' ? part.text : `[${part.type}]`)).join('\n');
  told.append(h('details', {}, h('summary', {}, how), h('pre', {}, text)));
}

async function callTool(): Promise<void> {
  const tool = tools.find(({ name }) => name === choice.value) as Tool;
  const args: unknown = JSON.parse(box.value.trim() || '{}');
  if (!isRecord(args)) throw new Error('The arguments must be a JSON object.');
  sessionStorage.setItem('tool', tool.name);
  sessionStorage.setItem(`arguments of ${tool.name}`, box.value);
  const [view] = (await client.readResource({ uri: getToolUiResourceUri(tool) as string })).contents;
  if (!view || !('text' in view)) throw new Error(`The view of ${tool.name} has no text.`);
  const result = client.callTool({ name: tool.name, arguments: args });
  shown = { html: view.text, args, result };
  again.hidden = false;
  told.replaceChildren();
  await Promise.all([show(), result.then(({ content }) => tell('What the model reads', content))]);
}

async function show(): Promise<void> {
  await bridge?.close();
  bridge = shown && (await showView(stage, shown, { client, theme: themeOf(), tell }));
}

async function start(): Promise<void> {
  run.hidden = true;
  const { url, fault } = await (await fetch('/server')).json();
  if (fault) throw new Error(fault);
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  tools = (await client.listTools()).tools.filter(getToolUiResourceUri);
  if (tools.length === 0) throw new Error('No tool has a view. Give one `@mcpTool(view: true)`, and reload this page.');
  const last = sessionStorage.getItem('tool');
  choice.append(...tools.map(({ name }) => h('option', { selected: name === last }, name)));
  choose();
  run.hidden = false;
}

function attempt(step: () => Promise<void>): void {
  step().catch((error: Error) => stage.replaceChildren(notice('danger', error.message)));
}

paint();
attempt(start);
