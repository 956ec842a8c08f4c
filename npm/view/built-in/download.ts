// A sandboxed page cannot save a file, so the host does it.
import type { EmbeddedResource } from '@modelcontextprotocol/client';
import type { App } from '@modelcontextprotocol/ext-apps';
import { h, notice } from '../dom.js';

type File = EmbeddedResource['resource'];

export function downloadButton(app: App, label: string, fileOf: () => File): HTMLElement {
  let fallback: HTMLElement | undefined;

  async function download(): Promise<void> {
    fallback?.remove();
    const resource = fileOf();
    const request =
      app.getHostCapabilities()?.downloadFile && app.downloadFile({ contents: [{ type: 'resource', resource }] });
    if (
      await request?.then(
        ({ isError }) => !isError,
        () => false,
      )
    )
      return;
    const value = 'text' in resource ? resource.text.replace(/^\uFEFF/, '') : undefined;
    const box =
      value === undefined
        ? undefined
        : h('textarea', { value, readOnly: true, rows: 6, ariaLabel: 'Text of the file' });
    fallback = h('div', {}, notice('plain', 'The file was not saved.', box && 'You can copy its text from here.'), box);
    button.parentElement?.after(fallback);
    box?.focus();
    box?.select();
  }

  const button = h('button', { onclick: download }, label);
  return button;
}

export function drawFile(app: App, file: File): HTMLElement {
  const bytes =
    'text' in file ? new Blob([file.text]).size : Math.floor((file.blob.replace(/==?$/, '').length * 3) / 4);
  const size = bytes < 1000 ? `${bytes} bytes` : `${Math.round(bytes / 1000).toLocaleString()} kB`;
  const name = new URLSearchParams(`name=${file.uri.split('/').at(-1)}`).get('name') ?? '';
  const about = h('div', {}, h('h2', {}, name), h('small', {}, [file.mimeType, size].filter(Boolean).join(' · ')));
  const header = h(
    'header',
    { className: 'actions' },
    about,
    downloadButton(app, 'Download', () => file),
  );
  return h('section', { className: 'panel' }, header);
}
