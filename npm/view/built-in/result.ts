// Chooses what to draw for a result. One that has nothing for the person takes no room.
import type { App } from '@modelcontextprotocol/ext-apps';
import type { Layout, Shown } from '../../runtime/result/index.js';
import { drawApproval } from '../approval.js';
import { h, isRecord, notice } from '../dom.js';
import { call, dataOf, type Result, textOf, viewDataOf } from '../host.js';
import { VERDICTS } from '../verdict.js';
import { drawCard } from './card.js';
import { drawChart } from './chart.js';
import { drawFile } from './download.js';
import { drawTable, type Page } from './table.js';
import { columnsOf, valueAt, without } from './values.js';

export function drawResult(app: App, result: Result): HTMLElement[] {
  const { approval, verdict } = viewDataOf(result);
  if (approval) {
    const form = drawApproval(app, approval, (answer) => form.after(...drawContent(app, answer)));
    return [form];
  }
  const [tone, words] = verdict ? VERDICTS[verdict] : (['danger', 'The call gave an error.'] as const);
  const outcome = verdict || result.isError ? [notice(tone, words, result.isError ? textOf(result) : undefined)] : [];
  return [...outcome, ...drawContent(app, result)];
}

function drawContent(app: App, result: Result): HTMLElement[] {
  const { layout, shown = [] } = viewDataOf(result);
  const parts = shown.map((part) => drawShown(app, part));
  return layout && !result.isError ? [drawData(app, result, layout), ...drawAttached(app, result), ...parts] : parts;
}

function drawData(app: App, result: Result, { kind, path, columns: given }: Layout): HTMLElement {
  const { title, tool } = viewDataOf(result);
  const heading = title ?? tool ?? 'Result';
  const data = dataOf(result);
  const subject = valueAt(data, path);
  const columns = given.length > 0 ? given : columnsOf([subject].flat());
  const rest = without(data, path);
  const restColumns = columnsOf([rest]).filter(
    (column) => !column.path.some((key) => /^(__|(page_?info|edges)$)/i.test(key)),
  );
  const beside = isRecord(rest) && restColumns.length > 0 ? drawCard(rest, restColumns) : undefined;
  if (kind === 'table') return drawTable(app, heading, columns, pageOf(app, result, path), beside);

  // A hand-written tool may give only text.
  const lack = data
    ? h('p', { className: 'empty' }, 'Nothing was found.')
    : h('p', { className: 'words' }, textOf(result));
  const card = subject == null ? lack : drawCard(subject, columns);
  return h('section', { className: 'panel' }, h('h2', {}, heading), warningsOf(result), card, beside);
}

function pageOf(app: App, result: Result, path: string[]): Page {
  if (result.isError) throw new Error(textOf(result));
  const { next, approval } = viewDataOf(result);
  if (approval) throw new Error('The next page needs your approval. Ask for it in the conversation.');
  const rows = valueAt(dataOf(result), path);
  return {
    rows: Array.isArray(rows) ? rows : [],
    warnings: warningsOf(result),
    next: next && (async () => pageOf(app, await call(app, next.name, next.arguments), path)),
  };
}

/** Data that was cut short, or came with errors, must not pass for the whole. */
function warningsOf({ structuredContent }: Result): HTMLElement[] {
  const { __note: note, __errors: errors } = isRecord(structuredContent) ? structuredContent : {};
  const messages = Array.isArray(errors) ? errors.map((error) => valueAt(error, ['message'])).join('\n') : '';
  return [
    ...(messages ? [notice('warning', 'Some of the data could not be loaded.', messages)] : []),
    ...(typeof note === 'string' ? [notice('plain', 'Note', note)] : []),
  ];
}

function drawAttached(app: App, { content }: Result): HTMLElement[] {
  return content.flatMap((part) => {
    if (part.type === 'resource') return [drawFile(app, part.resource)];
    if (part.type !== 'image') return [];
    return [h('img', { src: `data:${part.mimeType};base64,${part.data}`, alt: 'A picture in the result' })];
  });
}

function drawShown(app: App, shown: Shown): HTMLElement {
  switch (shown.kind) {
    case 'table':
      return drawTable(app, shown.title ?? 'Table', columnsOf(shown.rows), { rows: shown.rows });
    case 'chart':
      return drawChart(shown);
    case 'file':
      return drawFile(app, {
        uri: `file:///${encodeURIComponent(shown.name)}`,
        mimeType: shown.mimeType,
        text: shown.text,
      });
  }
}
